import zipfile

import numpy as np
import polars as pl
import pytest

from doings.encoding.cache import cached_encoder
from doings.encoding.encoder import load_encoder
from doings.encoding.word_vectors import derived
from doings.encoding.word_vectors.glove import choose_file, read_glove
from doings.encoding.word_vectors.lookup import WordVectors, save_vectors
from doings.errors import InputError
from doings.settings.definition import Settings

CLEAN = 'dog 1 2\n" 0.5 -1e-1\n\x85 3 4\n. . 5 6\n'


def read(file):
    save_vectors(read_glove(choose_file([file])), file.parent / "words")
    table = WordVectors.load(file.parent / "words")
    return dict(zip(table.words, table.vectors.astype(float).round(4).tolist(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "4 2\n" + CLEAN,
        "\ufeff" + CLEAN.replace("\n", " \r\n\r\n"),
        CLEAN.replace(" ", "\t").rstrip(),
        CLEAN.replace("dog", "Dog") + "dog 9 9\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "v.txt").write_bytes(text.encode())
    assert read(tmp_path / "v.txt") == {
        "dog": [1, 2],
        '"': [0.5, -0.1],
        "\x85": [3, 4],
        ". .": [5, 6],
    }


def test_a_zip_gives_its_100_dimensions_or_asks_which(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.25d.txt", "dog 0 0")
        archive.writestr("glove.200d.txt", "dog 0 0")
    with pytest.raises(InputError, match="holds 2 files"):
        read(tmp_path / "glove.zip")
    with zipfile.ZipFile(tmp_path / "glove.zip", "a") as archive:
        archive.writestr("glove.100d.txt", "dog 1 2")
    assert read(tmp_path / "glove.zip") == {"dog": [1, 2]}


@pytest.mark.parametrize("line", ["cat 1", "cat 1 2 3", "cat 1 x", "cat 1 nan", "cat,1,2"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "v.txt").write_text(f"dog 1 2\n\n{line}\n")
    with pytest.raises(InputError, match=r"Line 3 of .* is not a word with 2 numbers"):
        read(tmp_path / "v.txt")


def test_derived_vectors_put_related_words_together(monkeypatch):
    folder = cached_encoder(Settings().encoder, threads=1)
    words = derived.load_words(folder)
    assert {"dog", "kitchen"} < set(words) and "##ing" not in words
    monkeypatch.setattr(derived, "_EMOJI", [ord("🐕")])
    encoder = load_encoder(folder)
    tokens, vectors, pca = derived.derive_vectors(encoder, ["dog", "puppy", "tax", *words[::40]])
    table = WordVectors(pl.Series(tokens), vectors)
    dog, puppy, emoji, tax = table.vectors[table.look_up(pl.Series(["Dog puppy 🐕 tax"]))["id"]]
    assert vectors.shape[1] == 100
    assert min(dog @ puppy, dog @ emoji) > 3 * abs(dog @ tax)
    again = derived.project(encoder.encode(["dog"]), **pca)
    np.testing.assert_allclose(again[0], dog, atol=1e-4)
