import numpy as np
import polars as pl
import pytest

from doings.encoding.word_vectors.lookup import WordVectors, save_vectors
from doings.errors import InputError
from doings.predict.paper.attributes import Scaler, gather_attributes
from doings.predict.paper.documents import Documents, save_documents
from doings.predict.paper.variants import input_paths
from doings.settings.models import NETWORK_VARIANTS


@pytest.fixture
def store(tmp_path):
    save_vectors([(list("abcdefg"), np.eye(7))], tmp_path / "words")

    def write(name, rows, batch=2):
        table = pl.DataFrame(
            rows, schema=dict.fromkeys(["user_id", "text"], pl.String), orient="row"
        )
        words = WordVectors.load(tmp_path / "words")
        save_documents(table.iter_slices(batch), words, tmp_path / name, max_tokens=3)
        return tmp_path / name

    return write


def test_long_posts_are_divided_and_no_known_word_is_lost(store):
    shards = [
        store("0", [("u", "a b"), ("v", "x"), ("v", "A b c x d e f g"), ("v", None), ("w", "")]),
        store("1", []),
        store("2", [("t", "g")]),
    ]
    documents = Documents.load(shards, pl.DataFrame({"user_id": ["t", "nobody", "v", "w", "u"]}))
    tokens, lengths, counts = documents.sample(np.arange(5), 10, np.random.default_rng(0))
    assert tokens.tolist() == [6, 0, 1, 2, 3, 4, 5, 6, 0, 1]
    assert lengths.tolist() == [1, 2, 2, 3, 2]
    assert counts.tolist() == [1, 0, 3, 0, 1]


def test_each_step_draws_afresh_from_a_user_with_100_000_posts(store):
    rows = [("u", "abcdef"[number % 6]) for number in range(100_000)] + [("v", "g")]
    documents = Documents.load([store("0", rows, batch=30_000)], pl.DataFrame({"user_id": ["u"]}))
    rng = np.random.default_rng(0)
    first, second = (documents.sample(np.arange(1), 100, rng)[0] for _ in range(2))
    assert len(first) == 100 and set(first) == set(range(6))
    assert first.tolist() != second.tolist()


def test_the_eleven_variants_are_every_choice_of_inputs():
    assert len({str(input_paths(name)) for name in NETWORK_VARIANTS}) == 11
    parts = {"history", "profile", "attributes"}
    assert parts & set(input_paths("full_A-p")) == {"history", "attributes"}
    assert parts & set(input_paths("full-ah")) == {"profile"}
    assert "/activities/" in input_paths("full_A-p")["history"]
    assert "/posts/" in input_paths("full_T")["history"]


USERS = pl.DataFrame(
    {
        "user_id": list("abcd"),
        "Age": ["20,5", "30,5", "NA", "40,5"],
        "wave": ["0.1", "0.1", "0.1", "2"],
        "town": ["Leeds"] * 4,
    }
)
VALUES = pl.DataFrame({"user_id": ["d"], "FAMILY": [0.5]})


def test_attributes_are_scaled_by_the_training_users_alone():
    attributes = gather_attributes(USERS, VALUES, ["age", "wave"]).drop("user_id")
    scaled = Scaler.fit(attributes[:3]).transform(attributes)
    assert scaled.tolist() == [[0, -1, 0], [0, 1, 0], [0, 0, 0], [0, 3, 0]]


@pytest.mark.parametrize("name", ["town", "height"])
def test_an_attribute_must_be_a_numeric_column(name):
    with pytest.raises(InputError, match=name):
        gather_attributes(USERS, VALUES, [name])
