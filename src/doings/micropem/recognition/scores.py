"""Accuracies and confusion tables from an experiment's outcomes."""

import numpy as np
import polars as pl

from doings.micropem.recognition.experiment import TRAINING_ROWS

_KEY = ["features", "model", "split"]
_RESAMPLES = 2000
_WITHOUT_BOUNDARIES = ("windows", "clock", "none", "raw")


def score(outcomes: pl.DataFrame, *, seed: int) -> pl.DataFrame:
    """Scores in per cent, pooled over folds, with intervals from resampling participants.

    Every model meets the same resamples, so that its gain over the clock is a paired difference.
    """
    rows = []
    tested = outcomes.filter(pl.col("split") != TRAINING_ROWS)
    for (split,), trials in tested.group_by("split", maintain_order=True):
        people = trials["participant"].n_unique()
        resamples = np.random.default_rng(seed).multinomial(
            people, [1 / people] * people, _RESAMPLES
        )
        weights = np.vstack([np.ones(people), resamples])
        models = trials.partition_by("features", "model", as_dict=True)
        scores = {name: _accuracies(own, weights) for name, own in models.items()}
        clock = next(balanced for name, (_, balanced) in scores.items() if name[0] == "clock")
        for (features, model), (plain, balanced) in scores.items():
            rows.append(
                {
                    "features": features,
                    "model": model,
                    "split": split,
                    "accuracy": plain[0],
                    "balanced_accuracy": balanced[0],
                    **_interval("", balanced, people),
                    **_interval("accuracy_", plain, people),
                    "gain_over_clock": balanced[0] - clock[0],
                    **_interval("gain_", balanced - clock, people),
                    "needs_boundaries": features not in _WITHOUT_BOUNDARIES,
                    "rows": models[features, model]["rows"].sum(),
                    "participants": people,
                }
            )
    return pl.DataFrame(rows).fill_nan(None)


def headline(scores: pl.DataFrame) -> str:
    """The result in a sentence, for the terminal."""
    unseen = scores.filter(split="participant").rows_by_key("features", named=True, unique=True)
    if not unseen:
        return "Only one participant has activities, so no model is scored on unseen ones."
    ours, clock = unseen["windows"], unseen["clock"]
    return (
        f"Activity from the air, balanced accuracy on unseen participants: "
        f"{ours['balanced_accuracy']:.1f}% ({ours['ci_low']:.1f} to {ours['ci_high']:.1f}); "
        f"by the clock alone {clock['balanced_accuracy']:.1f}%."
    )


def confusion(outcomes: pl.DataFrame) -> pl.DataFrame:
    """`rows` by model, actual and predicted activity, and their per cent `share` of the actual."""
    actual = [*_KEY, "actual"]
    return (
        outcomes.with_columns(
            participants=pl.n_unique("participant").over(actual),
            order=pl.int_range(pl.len()).min().over(_KEY),
        )
        .group_by(*actual, "predicted")
        .agg(pl.sum("rows"), pl.first("participants", "order"))
        .with_columns(share=100 * pl.col("rows") / pl.sum("rows").over(actual))
        .sort("order", "actual", "predicted")
        .drop("order")
    )


def _accuracies(outcomes: pl.DataFrame, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Accuracy and mean recall under each row of participants' weights."""
    person, label = (
        outcomes[name].rank("dense").to_numpy() - 1 for name in ("participant", "actual")
    )
    counts = outcomes["rows"].to_numpy()
    total, right = np.zeros((2, person.max() + 1, label.max() + 1))
    np.add.at(total, (person, label), counts)
    np.add.at(
        right, (person, label), counts * (outcomes["actual"] == outcomes["predicted"]).to_numpy()
    )
    total, right = weights @ total, weights @ right
    mean_recall = (right / total.clip(min=1)).sum(axis=1) / (total > 0).sum(axis=1)
    return 100 * right.sum(axis=1) / total.sum(axis=1), 100 * mean_recall


def _interval(prefix: str, values: np.ndarray, people: int) -> dict[str, float]:
    low, high = np.percentile(values[1:], [2.5, 97.5]) if people > 1 else (np.nan, np.nan)
    return {f"{prefix}ci_low": low, f"{prefix}ci_high": high}
