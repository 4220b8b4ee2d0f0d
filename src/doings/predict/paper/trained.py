"""A network with all that it needs to score users, and its saved form."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import polars as pl

from doings.errors import InputError
from doings.io.versions import check_version
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Inputs
from doings.predict.paper.layers import Hyperparameters, build_trainer
from doings.predict.paper.variants import input_paths
from doings.predict.schemas import score_table

VERSION = 1

_MANIFEST, _WEIGHTS = "network.json", "weights.npz"


@dataclass(frozen=True, repr=False)
class TrainedNetwork:
    name: str
    settings: Hyperparameters
    classes: int
    scaler: Scaler | None
    weights: list[np.ndarray]
    inputs: Inputs

    def predict(self, users: Iterable[str | int] | None = None, *, seed: int = 0) -> pl.DataFrame:
        """`user_id` and `probabilities`, one for each label, of some participants or of all.

        `seed` draws the documents of those who have more than `test_documents`.
        """
        users = [users] if isinstance(users, str | int) else users
        rows = self.inputs.rows(self.inputs.users if users is None else users)
        settings, limit = self.settings, self.settings.test_documents
        trainer = build_trainer(self.inputs, settings, self.scaler, self.classes, documents=limit)
        trainer.model.set_weights(self.weights)
        # As many documents at a time as in training, which bounds the memory.
        batch_size = max(1, settings.batch_size * settings.sample_documents // limit)
        probabilities = trainer.predict(rows, batch_size=batch_size, seed=seed)
        return score_table(self.inputs.users[rows], probabilities)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        manifest = {
            "version": VERSION,
            "name": self.name,
            "settings": self.settings.model_dump(),
            "classes": self.classes,
            "scaler": self.scaler and asdict(self.scaler),
            "word_vectors": self.inputs.word_vectors.fingerprint(),
        }
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
        np.savez(folder / _WEIGHTS, *self.weights)


def load_network(folder: str | Path) -> TrainedNetwork:
    """Open a study's `results/networks/{task}/{model}/{fold}`, with its inputs in `results/`."""
    folder = Path(folder).expanduser()
    if not (folder / _MANIFEST).is_file():
        raise InputError(f"{folder} holds no network, as results/networks/all/full_T-ap/0 does.")
    saved = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
    check_version(saved.get("version"), latest=VERSION, source=folder)
    name, scaler = saved["name"], saved["scaler"] and Scaler(**saved["scaler"])

    results, paths = (folder / "../../../..").resolve(), {}
    for part, pattern in input_paths(name).items():
        paths[part] = sorted(results.glob(pattern.format(shard="*")))
        if not paths[part]:
            raise InputError(f"{results / pattern} is missing. Open a network within its results/.")
    inputs = Inputs.load(paths)
    if inputs.word_vectors.fingerprint() != saved["word_vectors"]:
        raise InputError(f"This {name} was trained with other word vectors. Train it again.")
    if scaler and not set(scaler.names) <= set(inputs.attributes.columns):
        raise InputError(f"This {name} was trained with other attributes. Train it again.")

    with np.load(folder / _WEIGHTS) as arrays:
        weights = list(arrays.values())
    settings = Hyperparameters(**saved["settings"])
    return TrainedNetwork(name, settings, saved["classes"], scaler, weights, inputs)
