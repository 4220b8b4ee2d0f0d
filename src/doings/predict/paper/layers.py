"""The network of the paper's Figure 1."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf

from doings.lstm.layer import PackedLSTM
from doings.lstm.packing import CPU_TILE, GPU_TILE, Packed, pack
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Inputs
from doings.settings.network import NetworkSettings


class TextEncoder(keras.Layer):
    """A BiLSTM with max pooling over each document, then the mean of a user's documents."""

    def __init__(self, word_dimensions: int, size: int) -> None:
        super().__init__()
        self.directions = [
            PackedLSTM(word_dimensions, size // 2, pooling="max", reverse=reverse)
            for reverse in (False, True)
        ]

    def call(self, vectors: tf.Tensor, packed: Packed, counts: tf.Tensor) -> tf.Tensor:
        """(n_users, size). The documents are in order of user, and each has `counts` of them."""
        documents = tf.concat([lstm(vectors, packed) for lstm in self.directions], 1)
        users = tf.repeat(tf.range(tf.size(counts)), counts)
        sums = tf.math.unsorted_segment_sum(documents, users, tf.size(counts))
        return sums / tf.cast(tf.maximum(counts, 1), tf.float32)[:, None]


class Network(keras.Model):
    """Logits (n_users, classes) = W3 tanh(W2 tanh(W1 [attributes; history; profile]))."""

    def __init__(self, inputs: Inputs, settings: NetworkSettings, classes: int) -> None:
        super().__init__()
        self.encoders = {
            part: TextEncoder(inputs.word_vectors.vectors.shape[1], settings.encoder_size)
            for part in inputs.documents
        }
        hidden = [keras.layers.Dense(settings.classifier_size, "tanh") for _ in range(2)]
        self.classifier = [*hidden, keras.layers.Dense(classes)]

    def call(self, batch: dict[str, Any], training: bool = False) -> tf.Tensor:
        parts = [batch["attributes"]] if "attributes" in batch else []
        parts += [encoder(*batch[part]) for part, encoder in self.encoders.items()]
        features = tf.concat(parts, axis=1)
        for layer in self.classifier:
            features = layer(features)
        return features


def make_batch(
    inputs: Inputs, scaler: Scaler | None, limit: int, rows: np.ndarray, rng: np.random.Generator
) -> dict[str, Any]:
    """What `Network` reads of the users in `rows`, with at most `limit` documents of each."""
    tile = GPU_TILE if tf.config.list_logical_devices("GPU") else CPU_TILE
    batch: dict[str, Any] = {}
    for part, documents in inputs.documents.items():
        tokens, lengths, counts = documents.sample(rows, limit, rng)
        packed = pack(tokens, lengths, tile=tile)
        batch[part] = inputs.word_vectors.vectors.take(packed.vocabulary, 0), packed, counts
    if scaler:
        batch["attributes"] = scaler.transform(inputs.attributes[rows])
    return batch
