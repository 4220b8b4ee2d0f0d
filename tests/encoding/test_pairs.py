import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doings.encoding.pairs import load_pairs, read_pairs
from doings.encoding.relatedness import spearman
from doings.encoding.stock import StockEncoder
from doings.encoding.tuning import tune
from doings.errors import InputError
from doings.io.downloads import Download
from toy_encoders import toy_model

ROWS = [("jog", "run, slowly", 4.5), ("nap", "pay a bill", 1.0)]


def write_split(path, start, count=12):
    path.write_text("".join(f"do {n}\tmake {n}\t{n % 5}\n" for n in range(start, start + count)))


@pytest.fixture
def folder(tmp_path):
    for start, name in enumerate(["Train.tsv", "pairs-validation.txt", "latest_test.tsv"]):
        write_split(tmp_path / name, 100 * start)
    return tmp_path


@pytest.mark.parametrize(
    "text",
    [
        "jog\trun, slowly\t4.5\nnap\tpay a bill\t1\n",
        "jog\trun, slowly\t2\t4.5\t3\t3\nnap\tpay a bill\t2\t1\t3\t3",
        'My pairs\r\n\r\njog,"run, slowly",4.5,\r\n,,,\r\nnap,pay a bill,1.0,\r\n',
        'jog,"run,\nslowly",4.5\nnap,pay\xa0a bill,1\n',
        "\ufeffjog;run, slowly;4,5\nnap;pay a bill;1,0\n",
        "jog\trun, slowly\t4,5\t\nnap\tpay a bill\t1,0\n",
        "# phrase1\tphrase2\trating\njog\trun, slowly\t4.5\nnap\tpay a bill\t1\n",
        "Similarity;Phrase 2;Phrase 1;Relatedness\n2;run, slowly;jog;4.5\n2;pay a bill;nap;1\n",
    ],
)
def test_pairs_are_read_however_they_were_saved(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert read_pairs(tmp_path / "a.csv", encoding="utf-8").rows() == ROWS


phrases = st.from_regex(r"[a-z]+(?:[',;]? [a-z]+){0,4}", fullmatch=True)


@given(st.lists(st.tuples(phrases, phrases, st.floats(-5, 5, width=16)), min_size=1, max_size=5))
def test_written_pairs_come_back(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "pairs.tsv"
    path.write_text("".join(f"{first}\t{second}\t{rating}\n" for first, second, rating in rows))
    assert read_pairs(path, encoding="utf-8").rows() == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\t1\nc\td\n", "Line 2 "),
        ("a\tb\t1\t2\n", "header"),
        ("a\tb\t1\n\td\t2\n", "Line 2 .* lacks"),
        ("a\tb\t1\nc\td\thigh\n", "'high'"),
        ("", "two phrases"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "a.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / "a.tsv", encoding="utf-8")


def test_a_test_pair_is_never_trained_on(folder):
    with (folder / "Train.tsv").open("a") as train:
        train.write("Make 203\tdo 203\t3\n")
    pairs = load_pairs(str(folder), encoding="utf-8")
    assert dict(pairs["split"].value_counts().iter_rows()) == {"train": 12, "dev": 12, "test": 12}


def test_a_missing_or_tiny_split_is_named(folder):
    write_split(folder / "Train.tsv", 0, count=3)
    with pytest.raises(InputError, match=r"Train\.tsv has 3 pairs"):
        load_pairs(str(folder), encoding="utf-8")
    (folder / "pairs-validation.txt").unlink()
    with pytest.raises(InputError, match="`dev` in its name"):
        load_pairs(str(folder), encoding="utf-8")


def test_wilson2017_takes_each_split_from_its_own_download(tmp_path, monkeypatch):
    for start, split in enumerate(["train", "dev", "test"]):
        write_split(tmp_path / f"activities-{split}-all.sick", 100 * start, count=10 + start)
    monkeypatch.setattr(Download, "fetch", lambda self, setting: tmp_path / self.url.split("/")[-1])
    pairs = load_pairs("wilson2017", encoding="utf-16")
    assert dict(pairs["split"].value_counts().iter_rows()) == {"train": 10, "dev": 11, "test": 12}


def letter_pairs(repeats):
    """Two letters are related if both or neither are vowels."""
    rows = [
        (first * repeats, second * 2, float((first in "aeio") == (second in "aeio")))
        for first in "aeiobcdf"
        for second in "aeiobcdf"
        if first != second
    ]
    return pl.DataFrame(rows, schema=["first", "second", "rating"], orient="row")


def test_tuning_learns_the_ratings_and_is_undone_if_dev_disagrees(tmp_path):
    train, dev = pl.concat([letter_pairs(2), letter_pairs(4)] * 3), letter_pairs(3)
    model = toy_model(tmp_path)
    before = spearman(StockEncoder(model), dev)
    assert tune(model, train.with_columns(-pl.col("rating")), dev, seed=0) == 0
    assert spearman(StockEncoder(model), dev) == before
    assert tune(model, train, dev, seed=0) > 0
    assert spearman(StockEncoder(model), dev) > before + 0.05
