"""A network that b068601 saved opens whole, and gives the answers that it gave then.

`version_1/network/` is the part of a `results/` that the network needs. That version's rules made
it from 24 invented users, eight words with random vectors and a lexicon of three terms, with the
settings in `network.json`. `scores/all/full_T/0.parquet` is their output for the test users, and
`scores/participants.parquet` what its `TrainedNetwork.predict` gave for everyone.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import doings
from doings.encoding.word_vectors.lookup import save_vectors
from doings.errors import InputError

RESULTS = Path(__file__).parent / "version_1/network"
NETWORK = "networks/all/full_T/0"


@pytest.fixture(scope="module")
def network():
    return doings.load_network(RESULTS / NETWORK)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(RESULTS, tmp_path / "results")


def assert_scores(found, name):
    expected = pl.read_parquet(RESULTS / "scores" / name)
    assert_frame_equal(found, expected, rel_tol=0, abs_tol=1e-6)


def test_it_gives_the_same_answers(network):
    assert_scores(network.predict(), "participants.parquet")
    assert_scores(network.predict([f"u{n}" for n in range(18, 24)]), "all/full_T/0.parquet")


def test_saving_it_again_loses_nothing_not_even_settings_that_are_gone(network, tmp_path):
    network.save(tmp_path)
    old, new = RESULTS / NETWORK, tmp_path
    manifest = json.loads((new / "network.json").read_text())
    assert manifest == json.loads((old / "network.json").read_text())
    assert (manifest["settings"]["dropout"], manifest["settings"]["batch_size"]) == (0.25, 5)
    np.testing.assert_equal(dict(np.load(new / "weights.npz")), dict(np.load(old / "weights.npz")))


@pytest.mark.parametrize(
    ("users", "expected"), [(["u05", "u01", "u05"],) * 2, ("u01", ["u01"]), ([], [])]
)
def test_users_are_scored_as_they_are_asked_for(network, users, expected):
    assert network.predict(users)["user_id"].to_list() == expected


def test_an_unknown_user_is_named(network):
    with pytest.raises(InputError, match=r"2 of these user ids .* such as `7`"):
        network.predict(["u01", 7, "zed"])


def test_shards_that_an_earlier_run_left_behind_are_not_read(copy):
    inputs = copy / "networks/inputs"
    shutil.copytree(inputs / "profiles", inputs / "posts/part-0001")
    assert_scores(doings.load_network(copy / NETWORK).predict(), "participants.parquet")


def test_a_later_format_is_refused(copy):
    manifest = copy / NETWORK / "network.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    with pytest.raises(InputError, match="has format version 2"):
        doings.load_network(copy / NETWORK)


def test_other_word_vectors_are_refused(copy):
    save_vectors([(list("abcdefgh"), np.ones((8, 4)))], copy / "words")
    with pytest.raises(InputError, match="other word vectors"):
        doings.load_network(copy / NETWORK)


def test_other_attributes_are_refused(copy):
    attributes = copy / "networks/inputs/attributes.parquet"
    pl.read_parquet(attributes).drop("users.age").write_parquet(attributes)
    with pytest.raises(InputError, match="other attributes"):
        doings.load_network(copy / NETWORK)


def test_a_wrong_folder_and_missing_inputs_are_explained(copy):
    with pytest.raises(InputError, match="holds no network"):
        doings.load_network(copy / "networks")
    shutil.rmtree(copy / "networks/inputs/profiles")
    with pytest.raises(InputError, match="profiles is missing"):
        doings.load_network(copy / NETWORK)
