"""Our model: an ensemble on sliding windows, which needs no episode boundaries."""

from functools import partial

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from doings.micropem.recognition.baselines import daily_rhythm
from doings.micropem.recognition.minutes import Minutes

_BLUR_MINUTES = 25
_MAX_MINUTES_A_CLASS = 20_000
_PREDICTED_AT_ONCE = 100_000


class Windows:
    """Extra trees and two logistic regressions judge the air, and the clock weighs their mean.

    Clock and air are learnt apart. Trees that see both learn the timetables of the few people
    whom they were trained on.
    """

    def __init__(
        self, minutes: Minutes, labelled: np.ndarray, classes: np.ndarray, seed: int
    ) -> None:
        """`labelled` holds the positions, among all readings, of those that have `classes`."""
        self._minutes, self._classes, self._seed = minutes, classes, seed
        self._rows = minutes.of_reading[labelled].astype(np.int64)
        self._class_count = classes.max() + 1

    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        rows, of_test = np.unique(self._rows[test], return_inverse=True)
        return self.probabilities(train, rows).argmax(axis=1)[of_test]

    def probabilities(self, train: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Learn from the labelled readings `train`, and judge the minutes `rows`.

        All classes are weighted alike, as balanced accuracy weighs them.
        """
        of_day = self._minutes.of_day
        rhythm = daily_rhythm(
            of_day[self._rows[train]],
            self._classes[train],
            self._class_count,
            blur_minutes=_BLUR_MINUTES,
        )
        scores = rhythm[of_day[rows]]
        seen = np.unique(self._classes[train])
        if len(seen) > 1:
            scores[:, seen] *= self._judge_air(*self._examples(train), rows)
        return scores / scores.sum(axis=1, keepdims=True)

    def _examples(self, train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each labelled minute once, and of a common class only a sample."""
        random, rows, classes = np.random.default_rng(self._seed), [], []
        for label in np.unique(self._classes[train]):
            own = np.unique(self._rows[train[self._classes[train] == label]])
            rows.append(random.permutation(own)[:_MAX_MINUTES_A_CLASS])
            classes.append(np.full(len(rows[-1]), label))
        return np.concatenate(rows), np.concatenate(classes)

    def _judge_air(self, examples: np.ndarray, classes: np.ndarray, rows: np.ndarray) -> np.ndarray:
        # Neighbouring minutes are near copies, so all members are held back hard.
        trees = ExtraTreesClassifier(
            60,
            min_weight_fraction_leaf=0.025 / len(np.unique(classes)),
            class_weight="balanced",
            random_state=self._seed,
        )
        linear = partial(LogisticRegression, class_weight="balanced", max_iter=500)
        members = [
            (trees, self._minutes.personal, 0.25),
            (linear(C=0.001), self._minutes.personal, 0.25),
            (linear(C=0.003), self._minutes.sources, 0.5),
        ]
        parts = np.array_split(rows, 1 + len(rows) // _PREDICTED_AT_ONCE)
        votes = []
        for classifier, view, weight in members:
            # A sensor that no training participant has can teach nothing.
            usable = ~np.isnan(features := view(examples)).all(axis=0)
            model = make_pipeline(StandardScaler(), FunctionTransformer(_squash), classifier)
            model.fit(features[:, usable], classes)
            chances = [model.predict_proba(view(part)[:, usable]) for part in parts]
            votes.append(weight * np.concatenate(chances))
        return np.sum(votes, axis=0)


def _squash(scaled: np.ndarray) -> np.ndarray:
    """Keep one plume from outweighing all else. What was not measured counts as average."""
    return np.tanh(np.nan_to_num(scaled))
