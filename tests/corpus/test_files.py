"""Archives, joined and broken files, whatever the platform."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from doings.errors import InputError
from platform_records import BIG, FLAT, NOON, comment, v1


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_every_file_of_an_archive_is_read(save, read, tmp_path, kind):
    for number in range(25):
        save(f"many/{number}.csv", f"user,text\nann,I ran {number} km\n")
    save("inner/t.csv", "user,text\nbo,I swam\n")
    shutil.make_archive(tmp_path / "many/inner", "zip", tmp_path / "inner")
    assert (
        len(read(Path(shutil.make_archive(tmp_path / "all", kind, tmp_path / "many"))).posts) == 26
    )


def test_columns_reach_into_a_platform_s_posts(save, read):
    tweets = save("t.jsonl", [v1(0, "I ate &amp; ran", user={"id_str": "7", "screen_name": "ann"})])
    corpus = read(tweets, columns={"user_id": "user.screen_name", "text": "text"})
    assert corpus.posts.rows() == [(str(BIG), "ann", NOON, "I ate & ran")]
    files = save("a.jsonl", [comment("a", "I ran")]), save("b.csv", "author.name,text\nbo,I swam\n")
    assert list(read(*files, columns={"user_id": "author.name"}).profiles) == ["ann", "bo"]


@pytest.mark.parametrize("layout", ["lines", "array"])
def test_a_cut_off_end_is_counted_and_reported(save, read, caplog, layout):
    text = save("whole", FLAT).read_text() if layout == "lines" else json.dumps(FLAT, indent=1)
    corpus = read(save("cut.json.gz", gzip.compress(text[:-30].encode())))
    assert corpus.counts == {"read": 4, "unreadable": 1, "repost": 1, "kept": 2}
    assert "cut.json.gz has 1 unreadable" in caplog.text


def test_a_mostly_unreadable_file_is_refused(save, read):
    with pytest.raises(InputError, match=r"bad\.jsonl is mostly unreadable.*line 2\."):
        read(save("bad.jsonl", json.dumps(FLAT[0]) + "\n{oops\n<html>\n"))


def test_a_file_of_reposts_still_has_a_funnel(save, read, caplog):
    assert read(save("shared.jsonl", FLAT[2:])).counts == {"read": 2, "repost": 2}
    assert "no usable post" in caplog.text
