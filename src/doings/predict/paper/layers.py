"""The network of the paper's Figure 1."""

from typing import Any, NamedTuple, Self

import keras
import numpy as np
import tensorflow as tf

from doings.lstm.layer import PackedLSTM
from doings.lstm.packing import CPU_TILE, GPU_TILE, Packed, pack
from doings.predict.paper.variants import Variant
from doings.settings.network import NetworkSettings


class Texts(NamedTuple):
    """The documents of a batch of users."""

    vectors: np.ndarray
    """A row for each of `packed.words`."""
    packed: Packed
    owners: np.ndarray
    """By document, its user's place in the batch."""
    counts: np.ndarray
    """By user, how many documents they have."""

    @classmethod
    def of(
        cls, tokens: np.ndarray, lengths: np.ndarray, counts: np.ndarray, *, vectors: np.ndarray
    ) -> Self:
        on_gpu = tf.config.list_logical_devices("GPU")
        packed = pack(tokens, lengths, tile=GPU_TILE if on_gpu else CPU_TILE)
        owners = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        return cls(vectors.take(packed.words, 0), packed, owners, counts.astype(np.float32))


class TextEncoder(keras.Layer):
    """A BiLSTM with max pooling over each document, then the mean of a user's documents."""

    def __init__(self, word_dimensions: int, size: int) -> None:
        super().__init__()
        self.directions = [
            PackedLSTM(word_dimensions, size // 2, pooling="max", reverse=reverse)
            for reverse in (False, True)
        ]

    def call(self, texts: Texts) -> tf.Tensor:
        documents = tf.concat([lstm(texts.vectors, texts.packed) for lstm in self.directions], 1)
        sums = tf.math.unsorted_segment_sum(documents, texts.owners, tf.size(texts.counts))
        return sums / tf.maximum(texts.counts, 1.0)[:, None]


class Network(keras.Model):
    """Logits from a dict with the variant's parts: `attributes`, `history` and `profile`."""

    def __init__(
        self, variant: Variant, settings: NetworkSettings, *, word_dimensions: int, classes: int
    ) -> None:
        super().__init__()
        self.encoders = {
            part: TextEncoder(word_dimensions, settings.encoder_size)
            for part in ("history", "profile")
            if getattr(variant, part)
        }
        self.dropout = keras.layers.Dropout(settings.dropout)
        hidden = [keras.layers.Dense(settings.classifier_size, "tanh") for _ in range(2)]
        self.classifier = [*hidden, keras.layers.Dense(classes)]

    def call(self, inputs: dict[str, Any], training: bool = False) -> tf.Tensor:
        parts = [inputs["attributes"]] if "attributes" in inputs else []
        parts += [encoder(inputs[part]) for part, encoder in self.encoders.items()]
        features = tf.concat(parts, axis=1)
        for layer in self.classifier:
            features = layer(self.dropout(features, training=training))
        return features
