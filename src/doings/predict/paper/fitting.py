"""Training one variant on one fold of a task."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from doings.lstm.training import Schedule, Targets, Trainer, start_tensorflow
from doings.predict.evaluation.accuracy import per_class_accuracy, top_k_hits
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Batches, Sources
from doings.predict.paper.layers import Network
from doings.predict.paper.trained import TrainedNetwork, fingerprint
from doings.predict.paper.variants import Variant
from doings.settings.network import NetworkSettings


def fit_network(
    name: str,
    sources: Sources,
    examples: pl.DataFrame,
    settings: NetworkSettings,
    *,
    classes: int,
    k_eval: Sequence[int],
    seed: int,
    label: str,
) -> tuple[TrainedNetwork, pl.DataFrame]:
    """The network at its best epoch, and its learning curve. Test examples are never read."""
    examples = examples.filter(pl.col("split") != "test")
    users = examples["user_id"].unique().sort()
    examples = examples.with_columns(row=users.search_sorted(examples["user_id"]))
    train, dev = (_targets(examples.filter(split=split)) for split in ("train", "dev"))
    scaler = None
    if sources.attributes is not None:
        scaler = Scaler.fit(sources.attributes, users.gather(np.unique(train.rows)))
    dev_k = [settings.dev_k] if settings.dev_k else [k for k in k_eval if k < classes] or [1]

    def score(probabilities: np.ndarray, labels: np.ndarray) -> float:
        hits = top_k_hits(probabilities, np.arange(len(labels)), labels, dev_k)
        return float(per_class_accuracy(hits, labels).mean())

    start_tensorflow(seed=seed)
    network = Network(
        Variant.named(name), settings, word_dimensions=sources.words.dimensions, classes=classes
    )
    batches = Batches(sources, users, scaler, documents=settings.sample_documents)
    curve = Trainer(network, batches, learning_rate=settings.learning_rate).fit(
        train,
        dev,
        Schedule(settings.batch_size, settings.max_epochs, settings.patience, settings.min_steps),
        score=score,
        seed=seed,
        label=label,
        class_weights=class_weights(train.labels, classes),
    )
    words = fingerprint(sources.words)
    return TrainedNetwork(name, settings, classes, scaler, words, network.get_weights()), curve


def class_weights(labels: np.ndarray, classes: int) -> np.ndarray:
    """The paper's N / (classes * count), and 0 for a class without examples."""
    counts = np.bincount(labels, minlength=classes)
    return np.divide(len(labels), classes * counts, out=np.zeros(classes), where=counts > 0)


def _targets(examples: pl.DataFrame) -> Targets:
    return Targets(*examples.select("row", "label").cast(pl.Int64).to_numpy().T)
