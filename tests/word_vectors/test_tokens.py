import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doings.encoding.word_vectors.tokens import tokenise


def tokens(text):
    return tokenise(pl.Series([text], dtype=pl.String))["token"].to_list()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@ann see https://t.co/aB#cD, ok", "<user> see <url> , ok"),
        ("Ran 13.1 miles in 2:05.", "ran <number> miles in <number> ."),
        ("#LegDay #NYC", "<hashtag> leg day <hashtag> nyc <allcaps>"),
        ("SOOO goooood wayyy!!!", "so <elong> <allcaps> goooood way <elong> ! <repeat>"),
        (":-) (: :P :( :/ <3", "<smile> <smile> <lolface> <sadface> <neutralface> <heart>"),
        ("note:did (this): and/or", "note : did ( this ) : and / or"),
        ("I didn’t, I'm Bo's", "i did n't , i 'm bo 's"),
        ("𝐌𝐨𝐦", "mom"),
        ("DON'T", "do n't <allcaps>"),
        ("cafe\u0301🎉❤\ufe0f", "café 🎉 ❤"),
    ],
)
def test_text_is_spelt_as_in_glove_twitter(text, expected):
    assert tokens(text) == expected.split()


@given(st.lists(st.none() | st.text("aAB1 #@:)!'\n", max_size=12), max_size=5))
def test_a_text_gets_the_same_tokens_in_any_company(texts):
    together = tokenise(pl.Series(texts, dtype=pl.String))
    assert together.rows() == [
        (row, each) for row, text in enumerate(texts) for each in tokens(text)
    ]
