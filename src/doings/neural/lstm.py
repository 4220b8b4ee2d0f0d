"""An LSTM layer that gives what Keras's gives, without computing padding or a word twice."""

import keras
import numpy as np
import tensorflow as tf

from doings.neural.packing import Packed
from doings.neural.recurrence import Pooling, run_lstm


class PackedLSTM(keras.Layer):
    """One vector for each sequence: its last hidden state, or the maximum over its steps.

    The weights are those of `keras.layers.LSTM` on `inputs` columns: a word's vector, then the
    sequence's context if it has one.
    """

    def __init__(self, inputs: int, units: int, *, pooling: Pooling, reverse: bool = False) -> None:
        super().__init__()
        self.pooling, self.reverse = pooling, reverse
        self.kernel = self.add_weight(shape=(inputs, 4 * units), initializer="glorot_uniform")
        self.recurrent = self.add_weight(shape=(units, 4 * units), initializer="orthogonal")
        self.bias = self.add_weight(shape=(4 * units,), initializer="zeros")
        self.bias.assign(np.repeat([0.0, 1.0, 0.0, 0.0], units))  # the forget gate starts open
        self.built = True

    def call(
        self, vectors: tf.Tensor, packed: Packed, context: tf.Tensor | None = None
    ) -> tf.Tensor:
        """`vectors` has a row for each of `packed.words`, and `context` one for each sequence."""
        width = vectors.shape[1]
        table = tf.nn.bias_add(vectors @ self.kernel[:width], self.bias)
        rows = packed.backward if self.reverse else packed.forward
        if context is not None:
            from_context = context @ self.kernel[width:]
            table = tf.gather(table, rows) + tf.gather(from_context, packed.sequences)
            rows = tf.range(tf.size(rows))
        return run_lstm(table, tf.convert_to_tensor(self.recurrent), rows, packed, self.pooling)
