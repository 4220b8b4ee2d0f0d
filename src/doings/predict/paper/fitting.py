"""Training one variant on one fold of a task."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from doings.lstm.training import Schedule, Targets, start_tensorflow
from doings.predict.evaluation.accuracy import per_class_accuracy, top_k_hits
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.inputs import Inputs
from doings.predict.paper.layers import Hyperparameters, build_trainer
from doings.predict.paper.trained import TrainedNetwork


def fit_network(
    name: str,
    inputs: Inputs,
    examples: pl.DataFrame,
    settings: Hyperparameters,
    *,
    classes: int,
    k_eval: Sequence[int],
    seed: int,
    label: str,
) -> tuple[TrainedNetwork, pl.DataFrame]:
    """The network at its best epoch, and its learning curve. Test examples are never read."""
    train, dev = (
        Targets(inputs.rows(part["user_id"]), part["label"].to_numpy())
        for part in (examples.filter(split="train"), examples.filter(split="dev"))
    )
    attributes = inputs.attributes
    scaler = Scaler.fit(attributes[np.unique(train.rows)]) if attributes.width else None
    dev_k = [settings.dev_k] if settings.dev_k else [k for k in k_eval if k < classes] or [1]

    def score(probabilities: np.ndarray, labels: np.ndarray) -> float:
        correct = top_k_hits(probabilities, np.arange(len(labels)), labels, dev_k)
        return float(per_class_accuracy(correct, labels).mean())

    start_tensorflow(seed=seed)
    trainer = build_trainer(inputs, settings, scaler, classes, documents=settings.sample_documents)
    curve = trainer.fit(
        train,
        dev,
        Schedule(settings.batch_size, settings.max_epochs, settings.patience, settings.min_steps),
        score=score,
        seed=seed,
        label=label,
        class_weights=class_weights(train.labels, classes),
    )
    weights = trainer.model.get_weights()
    return TrainedNetwork(name, settings, classes, scaler, weights, inputs), curve


def class_weights(labels: np.ndarray, classes: int) -> np.ndarray:
    """The paper's N / (classes * count), and 0 for a class without examples."""
    counts = np.bincount(labels, minlength=classes)
    return np.divide(len(labels), classes * counts, out=np.zeros(classes), where=counts > 0)
