"""The baseline for the ALSTM: the same network of stock Keras layers, on padded batches."""

import keras
import numpy as np

from doings.yelp.alstm import ALSTM


def padded_twin(ours: ALSTM) -> keras.Model:
    """A compiled model with the weights of `ours`. It takes `pad`'s tokens and the context."""
    vectors = np.pad(ours.vectors.numpy(), [(1, 0), (0, 0)])
    units, width = ours.lstm.recurrent.shape[0], ours.lstm.kernel.shape[0] - vectors.shape[1]
    tokens, context = keras.Input((None,), dtype="int32"), keras.Input((width,))
    words = keras.layers.Embedding(*vectors.shape, weights=[vectors], trainable=False)(tokens)
    repeated = keras.ops.expand_dims(context, 1) * keras.ops.ones_like(words[:, :, :1])
    lstm, head = keras.layers.LSTM(units), keras.layers.Dense(ours.head.units)
    last = lstm(keras.ops.concatenate([words, repeated], 2), mask=keras.ops.not_equal(tokens, 0))
    twin = keras.Model([tokens, context], head(keras.layers.Dropout(ours.dropout.rate)(last)))
    lstm.set_weights(ours.lstm.get_weights())
    head.set_weights(ours.head.get_weights())
    twin.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    return twin


def pad(sequences: list[np.ndarray]) -> np.ndarray:
    """Pad to the longest with 0, which shifts the words up by one."""
    return keras.utils.pad_sequences([each + 1 for each in sequences], padding="post")
