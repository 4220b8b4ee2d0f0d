"""A network with all that it needs to score users, and its saved form."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from doings.encoding.word_vectors.lookup import WordVectors
from doings.errors import InputError
from doings.lstm.training import Trainer
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Batches, Sources
from doings.predict.paper.layers import Network
from doings.predict.paper.variants import Variant
from doings.settings.network import NetworkSettings

VERSION = 1

_DESCRIPTION, _WEIGHTS = "network.json", "weights.npz"


@dataclass(frozen=True)
class TrainedNetwork:
    name: str
    settings: NetworkSettings
    classes: int
    scaler: Scaler | None
    word_vectors: str
    """The `fingerprint` of those that it was trained with."""
    weights: list[np.ndarray]

    def predict(self, sources: Sources, users: pl.Series, *, seed: int = 0) -> np.ndarray:
        """Users by labels: the probability of each."""
        if fingerprint(sources.words) != self.word_vectors:
            raise InputError(
                f"This {self.name} was trained with other word vectors. Train it again."
            )
        settings = self.settings
        network = Network(
            Variant.named(self.name),
            settings,
            word_dimensions=sources.words.dimensions,
            classes=self.classes,
        )
        runner = Trainer(
            network, Batches(sources, users, self.scaler, documents=settings.test_documents)
        )
        network.set_weights(self.weights)
        # As many documents at a time as in training, which bounds the memory.
        at_once = max(1, settings.batch_size * settings.sample_documents // settings.test_documents)
        return runner.predict(np.arange(len(users)), batch_size=at_once, seed=seed)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        description = {
            "version": VERSION,
            "name": self.name,
            "settings": self.settings.model_dump(),
            "classes": self.classes,
            "scaler": self.scaler and asdict(self.scaler),
            "word_vectors": self.word_vectors,
        }
        (folder / _DESCRIPTION).write_text(json.dumps(description, indent=2), encoding="utf-8")
        np.savez(folder / _WEIGHTS, *self.weights)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        saved = json.loads(Path(folder, _DESCRIPTION).read_text(encoding="utf-8"))
        if (version := saved.pop("version", None)) != VERSION:
            raise InputError(
                f"The network in {folder} has format {version}, and this version of doings reads "
                f"format {VERSION}. Delete that folder and train it again."
            )
        saved["settings"] = NetworkSettings(**saved["settings"])
        saved["scaler"] = saved["scaler"] and Scaler(**saved["scaler"])
        with np.load(Path(folder, _WEIGHTS)) as weights:
            return cls(**saved, weights=list(weights.values()))


def fingerprint(words: WordVectors) -> str:
    """Tells one table of vectors from another by some thousand of its rows."""
    sample = words.vectors[:: max(1, len(words.vectors) // 1000)]
    return hashlib.sha256(sample.tobytes()).hexdigest()
