"""The paper's activity LSTM in its four variants."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import keras
import numpy as np
import polars as pl
import tensorflow as tf

from doings.lstm.layer import PackedLSTM
from doings.lstm.packing import Packed, pack
from doings.lstm.training import Schedule, Targets, Trainer, start_tensorflow
from doings.settings.yelp import YelpSettings
from doings.yelp.dictionary import count_keywords
from doings.yelp.word_vectors import train_word_vectors

MAX_WORDS = 256
BATCH_SIZE = 64
_DROPOUT = 0.5
_PATIENCE = 8
# On a small sample an epoch is a few updates, and the first hundred bring little.
_MIN_STEPS = 150
_TILE = 32


class ALSTM(keras.Model):
    """An LSTM over fixed word vectors, each joined to the review's context, then a dense layer."""

    def __init__(
        self, vectors: np.ndarray, *, context: int, classes: int, hidden_size: int
    ) -> None:
        super().__init__()
        self.vectors = tf.constant(vectors, tf.float32)
        self.lstm = PackedLSTM(vectors.shape[1] + context, hidden_size, pooling="last")
        self.dropout = keras.layers.Dropout(_DROPOUT)
        self.head = keras.layers.Dense(classes)
        self.head.build((None, hidden_size))
        self.built = True

    def call(self, halves: list[tuple[Packed, Any]], training: bool = False) -> tf.Tensor:
        """A batch comes in halves, which two threads can read side by side."""
        last = [
            self.lstm(tf.gather(self.vectors, packed.vocabulary), packed, context)
            for packed, context in halves
        ]
        return self.head(self.dropout(tf.concat(last, 0), training=training))


@dataclass(frozen=True)
class Features:
    """All that the variants read of an experiment's reviews."""

    vectors: np.ndarray
    sequences: list[np.ndarray]
    weekdays: np.ndarray
    keywords: np.ndarray

    @classmethod
    def of(cls, reviews: pl.DataFrame, dictionary: pl.DataFrame, *, seed: int) -> Self:
        """Word vectors come from the `train` part alone. A word without one is skipped."""
        words, vectors = train_word_vectors(reviews.filter(part="train")["words"], seed=seed)
        index = {word: row for row, word in enumerate(words)}
        sequences = [
            np.array([index[word] for word in review if word in index][:MAX_WORDS], np.int32)
            for review in reviews["words"].to_list()
        ]
        weekdays = reviews["weekday"].fill_null(-1).to_numpy()[:, None] == np.arange(7)
        counts = count_keywords(reviews["words"], dictionary, reviews["label"].n_unique())
        # Raw counts, added at every step, would saturate the gates.
        return cls(vectors, sequences, weekdays.astype(np.float32), np.log1p(counts))

    def context(self, variant: str) -> np.ndarray:
        """What a variant joins to every word: the weekday (TE), the keyword counts (DE).

        What it lacks is zero, which has no effect, so that all four share one compiled loop.
        """
        uses = variant.split("-")
        return np.hstack([self.weekdays * ("TE" in uses), self.keywords * ("DE" in uses)])

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(sequence) for sequence in self.sequences])


def build_trainer(
    features: Features, variant: str, settings: YelpSettings, *, seed: int
) -> Trainer:
    start_tensorflow(seed=seed)
    context = features.context(variant)
    model = ALSTM(
        features.vectors,
        context=context.shape[1],
        classes=features.keywords.shape[1],
        hidden_size=settings.hidden_size,
    )

    def packed(rows: np.ndarray) -> tuple[Packed, np.ndarray]:
        tokens = np.concatenate([np.empty(0, np.int32), *(features.sequences[row] for row in rows)])
        return pack(tokens, features.lengths[rows], tile=_TILE), context[rows]

    def inputs(rows: np.ndarray, _: np.random.Generator) -> list[tuple[Packed, np.ndarray]]:
        return [packed(half) for half in np.array_split(rows, 2)]

    return Trainer(model, inputs)


def classify_by_alstm(
    reviews: pl.DataFrame, features: Features, variant: str, settings: YelpSettings, *, seed: int
) -> tuple[np.ndarray, pl.DataFrame]:
    """Labels for the `test` part, and the learning curve."""
    labels = reviews["label"].to_numpy()
    train, dev, test = (np.flatnonzero(reviews["part"] == p) for p in ("train", "dev", "test"))
    trainer = build_trainer(features, variant, settings, seed=seed)
    curve = trainer.fit(
        Targets(train, labels[train]),
        Targets(dev, labels[dev]),
        Schedule(BATCH_SIZE, settings.max_epochs, _PATIENCE, _MIN_STEPS),
        score=lambda given, actual: 100 * float(np.mean(given.argmax(axis=1) == actual)),
        seed=seed,
        label=variant,
        lengths=features.lengths,
    )
    predicted = trainer.predict(test, batch_size=BATCH_SIZE).argmax(axis=1)
    return predicted, curve.rename({"dev_score": "dev_accuracy"})
