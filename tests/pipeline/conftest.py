import shutil

import polars as pl
import pytest

from doings.demo.people import generate
from pipeline.sample import MARKUP, RARE, SETTINGS
from studies import Study


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A study with its default target made. Tests must not change it."""
    study = Study(tmp_path_factory.mktemp("built")).configure(**SETTINGS)
    posts, users = generate(users=150, posts_per_user=24, seed=2)
    row = pl.int_range(pl.len())
    marked_up = pl.format(f"I bought {MARKUP} for {{}}", row)
    text = pl.when(row % 30 == 0).then(marked_up).otherwise("text")
    text = pl.when(row == 1).then(pl.lit(f"I bought {RARE} with @handle77")).otherwise(text)
    posts.with_columns(text=text).write_csv(study.folder / "posts.csv", separator=";")
    users.write_csv(study.folder / "users.csv")
    generate(users=5, seed=2, first_user=900)[0].write_csv(study.folder / "new.csv")
    study.run()
    return study


@pytest.fixture
def copy(built, tmp_path):
    """That study, to change."""
    return Study(shutil.copytree(built.folder, tmp_path / "copy"))
