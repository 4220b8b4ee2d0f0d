"""A model that b068601 saved opens whole, and gives the answers that it gave there.

It was made by `doings run results/model` with k = 8, on 64 generated people and a random encoder of
one layer. The answers are those of `load_model(...).predict` on `new_posts.csv`.
"""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import doings
from doings.schemas import ACTIVITY_KEY

STORED = Path(__file__).parent / "version_1/bundle"


def assert_as_then(predictions, activities):
    # `position` then only ordered the activities of a post.
    then = pl.read_parquet(STORED / "activities.parquet").drop("position")
    assert_frame_equal(activities.sort(ACTIVITY_KEY).select(then.columns), then)
    # Processors round the encoder's sums in different ways.
    then = pl.read_parquet(STORED / "predictions.parquet")
    assert_frame_equal(predictions.sort("user_id", "rank"), then, rel_tol=1e-3)


def test_it_gives_the_same_answers_also_once_saved_again(tmp_path):
    assert json.loads((STORED / "model/bundle.json").read_text())["version"] == 1
    doings.load_model(STORED / "model").save(tmp_path / "again")
    assert json.loads((tmp_path / "again/bundle.json").read_text())["extraction"] == "paper"
    for folder in (STORED / "model", tmp_path / "again"):
        people = doings.load_model(folder).predict(STORED / "new_posts.csv")
        assert_as_then(people.predictions, people.activities)


@pytest.mark.workflow
def test_the_workflow_scores_with_it_once_and_leaves_it_as_it_is(study):
    bundle = shutil.copytree(STORED / "model", study.folder / "results/model")
    target = "results/predictions/new.parquet"
    study.configure(new_posts=str(STORED / "new_posts.csv")).run(target)
    assert_as_then(*(study.table(f"predictions/{n}.parquet") for n in ("new", "new_activities")))
    assert (bundle / "bundle.json").read_bytes() == (STORED / "model/bundle.json").read_bytes()
    assert study.planned(target) == set()
