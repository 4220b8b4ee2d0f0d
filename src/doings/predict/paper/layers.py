"""The network of the paper's Figure 1."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf

from doings.lstm.layer import PackedLSTM
from doings.lstm.packing import CPU_TILE, GPU_TILE, Packed, pack
from doings.lstm.training import Trainer
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Inputs
from doings.settings.network import NetworkSettings


class Hyperparameters(NetworkSettings):
    """The settings and the constants of training. A saved network may record other values."""

    batch_size: int = 32
    patience: int = 10
    min_steps: int = 700  # a small study has short epochs
    dropout: float = 0.0  # only a record: it has no weights, and is off in prediction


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


def build_trainer(
    inputs: Inputs,
    settings: NetworkSettings,
    scaler: Scaler | None,
    classes: int,
    *,
    documents: int,
) -> Trainer:
    """An untrained network, which is fed at most `documents` of each user at a time."""
    tile = GPU_TILE if tf.config.list_logical_devices("GPU") else CPU_TILE

    def get_batch(rows: np.ndarray, rng: np.random.Generator) -> dict[str, Any]:
        batch: dict[str, Any] = {}
        for part, stored in inputs.documents.items():
            tokens, lengths, counts = stored.sample(rows, documents, rng)
            packed = pack(tokens, lengths, tile=tile)
            batch[part] = inputs.word_vectors.vectors[packed.vocabulary], packed, counts
        if scaler:
            batch["attributes"] = scaler.transform(inputs.attributes[rows])
        return batch

    network = Network(inputs, settings, classes)
    return Trainer(network, get_batch, learning_rate=settings.learning_rate)
