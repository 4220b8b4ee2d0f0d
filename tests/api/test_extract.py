from datetime import UTC, datetime

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import doings
from doings.errors import InputError
from doings.schemas import ACTIVITIES

POSTS = {
    "Author": ["ann", "ann", "bob"],
    "body": ["I walked my dog.", "I wish I went to the gym.", "I tarred the trellis."],
    "date": ["03/04/2021"] * 3,
    "forum": ["pets", "gym", "diy"],
}


def test_each_text_is_a_person_and_they_keep_their_order():
    texts = ["I walked my dog.", None, "Nice day", *["I baked a cake."] * 10]
    found = doings.extract(texts=pd.Series(texts, index=range(13, 0, -1)), match="any")
    assert found.schema == ACTIVITIES
    assert found["post_id"].to_list() == ["0", *map(str, range(3, 13))]
    assert found["user_id"].n_unique() == 11
    assert found["infinitive"][0] == "walk one's dog"


@pytest.mark.parametrize("texts", [[], [""], "Nice day", [float("nan")]])
@pytest.mark.parametrize("rejected", [False, True])
def test_texts_without_an_activity_give_an_empty_table(texts, rejected):
    found = doings.extract(texts=texts, rejected=rejected)
    assert found.is_empty()
    assert found.columns == [*ACTIVITIES, *["reason"] * rejected]


def test_refused_phrases_come_with_their_reason():
    settings = {"date_order": "dmy", "match": "queries"}
    found = doings.extract(pl.DataFrame(POSTS), rejected=True, **settings)
    assert found["infinitive", "reason"].rows() == [
        ("walk one's dog", None),
        ("go to the gym", "wish"),
        ("tar the trellis", "no_query"),
    ]
    kept = found.filter(pl.col("reason").is_null()).drop("reason")
    assert_frame_equal(kept, doings.extract(pl.DataFrame(POSTS), **settings))
    capped = doings.extract(texts=["I walked my dog."] * 2, hits_per_query=1, rejected=True)
    assert set(capped["reason"]) == {None, "beyond_hits_per_query"}


def test_frames_and_files_give_the_same(tmp_path):
    pl.DataFrame(POSTS).write_csv(file := tmp_path / "posts.csv")
    given = [pl.DataFrame(POSTS), pl.LazyFrame(POSTS), pd.DataFrame(POSTS).set_index("Author")]
    settings = {"date_order": "mdy", "match": "any", "keep_columns": "forum"}
    expected = doings.extract(file, **settings)
    assert expected["created_at", "forum"].row(0) == (datetime(2021, 3, 4, tzinfo=UTC), "pets")
    for posts in [*given, str(tmp_path), [file]]:
        assert_frame_equal(doings.extract(posts, **settings), expected)


def test_pandas_columns_of_any_kind_are_read():
    posts = pd.DataFrame(
        {
            "user_id": [7, "b", 7],
            "text": pd.Series(["I baked a cake \ud83d", "I fed the cat", None], dtype=object),
            "created_at": pd.to_datetime(["2021-03-04 12:00+01:00"] * 3),
            "band": pd.cut([20, 50, 20], [0, 40, 80]),
            0: [{"a": 1}, [2], object()],
        }
    )
    found = doings.extract(posts, match="any", keep_columns=["band"])
    assert found["user_id", "band"].rows() == [("7", "(0, 40]"), ("b", "(40, 80]")]
    assert found["created_at"][0] == datetime(2021, 3, 4, 11, tzinfo=UTC)


def test_dropped_posts_are_counted(caplog):
    doings.extract(texts=["RT @ann: I walked my dog", "I walked my dog"])
    assert "Left out 1 of 2 posts (1 repost)" in caplog.text


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"posts": POSTS, "date_order": "MDY"}, "`date_order` cannot be 'MDY'"),
        ({"posts": POSTS}, "Nothing in the data given as `posts` shows whether 03/04/2021"),
        ({"posts": POSTS, "mach": "any"}, "Did you mean `match`"),
        ({"posts": POSTS, "k": 8}, "not one that this call takes"),
        ({"posts": ["I walked my dog. " * 40]}, "go in `texts=`"),
        ({"texts": pl.DataFrame(POSTS)}, "takes one column"),
        ({}, "Give either"),
    ],
)
def test_mistakes_name_their_cause(keywords, message):
    with pytest.raises(InputError, match=message):
        doings.extract(**keywords)
