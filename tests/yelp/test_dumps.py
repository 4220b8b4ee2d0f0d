import csv
import io
import json
import tarfile
import zipfile

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doings.errors import InputError
from doings.io.columns import BROKEN
from doings.io.files import find_files
from doings.yelp.archives import find_tables
from doings.yelp.dump import read_businesses, read_reviews, split_categories

CATEGORIES = {
    "b1": ["Beer, Wine & Spirits", "Food"],
    "b2": ["Women's Clothing", "Cajun/Creole"],
    "b3": [],
}
REVIEWS = [
    {
        "business_id": "b1",
        "user_id": "u1",
        "text": 'Good "ale".\n\nCafé, too',
        "date": "2011-01-26",
    },
    {"business_id": "b2", "user_id": "u2", "text": "Nice; cheap", "date": "2014-02-24 01:30:46"},
]
NUMBERED = [{"review_id": f"r{n}", **review} for n, review in enumerate(REVIEWS)]


def businesses(spell, **more):
    return [{"business_id": key, "categories": spell(c), **more} for key, c in CATEGORIES.items()]


def as_json(records, end="\n"):
    return "".join(json.dumps(record).replace("/", "\\/") + end for record in records)


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


OLD_REVIEWS = [{**review, "type": "review", "votes": {"cool": 1}} for review in REVIEWS]
OLD_USERS = [{"type": "user", "user_id": f"u{n}", "name": "A"} for n in range(1500)]
CURRENT = {
    "yelp_academic_dataset_business.json": as_json(businesses(lambda c: ", ".join(c) or None)),
    "yelp_academic_dataset_checkin.json": as_json([{"business_id": "b1", "date": "2020-01-01"}]),
    "yelp_academic_dataset_review.json": as_json(NUMBERED, "\r\n"),
    "yelp_academic_dataset_tip.json": as_json([{**REVIEWS[0], "compliment_count": 0}]),
    "yelp_academic_dataset_user.json": as_json([{"user_id": "u1", "review_count": 3}]),
}
LAYOUTS = {
    "current": CURRENT,
    "lists": {
        "business.json": as_json(businesses(list, type="business")),
        "review.json": as_json(OLD_REVIEWS),
    },
    "one mixed file": {
        "yelp_academic_dataset.json": as_json(
            OLD_USERS + OLD_REVIEWS + businesses(list, type="business")
        )
    },
    "kaggle": {
        "yelp_business.csv": as_csv(businesses(";".join)),
        "yelp_business_hours.csv": as_csv([{"business_id": "b1", "monday": "None"}]),
        "yelp_review.csv": as_csv(NUMBERED),
    },
    "converter": {
        "business.csv": as_csv(businesses(lambda c: f"[{', '.join(f'u{n!r}' for n in c)}]")),
        "review.csv": as_csv([dict(reversed(review.items())) for review in NUMBERED]),
    },
    "prefixed": {
        "training_set_business.csv": as_csv(
            [
                {"": n, "business_categories": "; ".join(names), "business_id": key}
                for n, (key, names) in enumerate(CATEGORIES.items())
            ]
        ),
        "review_sample.csv": as_csv(NUMBERED),
    },
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


def gzipped_tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(text.encode())
            tar.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def read(path, kind):
    (table,) = find_tables(find_files(str(path), setting="x"), kind, setting="x")
    if kind == "business":
        return read_businesses(table, encoding="utf-8")
    return pl.concat(read_reviews(table, encoding="utf-8"))


def assert_whole(path):
    assert read(path, "review").drop(BROKEN).to_dicts() == REVIEWS
    found = read(path, "business").select("business_id", pl.col("categories").fill_null([]))
    assert dict(found.rows()) == CATEGORIES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_tables(tmp_path, layout):
    assert_whole(write(tmp_path, LAYOUTS[layout]))


def test_the_official_zip_is_read_without_unpacking(tmp_path):
    with zipfile.ZipFile(tmp_path / "Yelp-JSON.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/Yelp JSON/._yelp_dataset.tar", b"\0\5\26\7")
        archive.writestr("Yelp JSON/Yelp Dataset Documentation.pdf", b"%PDF")
        archive.writestr("Yelp JSON/yelp_dataset.tar", gzipped_tar(CURRENT))
    assert_whole(tmp_path / "Yelp-JSON.zip")
    assert len(list(tmp_path.iterdir())) == 1
    assert_whole(write(tmp_path, CURRENT))  # unpacked beside it, nothing is read twice


@pytest.mark.parametrize("name", ["yelp_dataset.tar", "yelp_dataset.tgz", "dump.tar.gz"])
def test_a_tar_may_hold_its_files_in_any_order(tmp_path, name):
    (tmp_path / name).write_bytes(gzipped_tar(dict(reversed(CURRENT.items()))))
    assert_whole(tmp_path / name)


@pytest.mark.parametrize("name", ["dump.tar", "dump.zip"])
def test_a_download_that_broke_off_is_named(tmp_path, name):
    many = [{**NUMBERED[0], "text": str(n**7)} for n in range(5000)]
    (tmp_path / name).write_bytes(gzipped_tar({"review.json": as_json(many)})[:-5000])
    with pytest.raises(InputError, match="fetch it again"):
        read(tmp_path / name, "review")


def test_a_cut_line_costs_only_itself(tmp_path):
    write(tmp_path, {"review.json": as_json(NUMBERED) + '{"review_id": "r3", "text": "It wa'})
    assert read(tmp_path, "review")[BROKEN].to_list() == [False, False, True]


@pytest.mark.parametrize(
    ("layout", "name", "kind", "cause"),
    [
        ("current", "yelp_academic_dataset_business.json", "review", "holds business .* swapped"),
        ("current", "yelp_academic_dataset_review.json", "business", "holds review .* swapped"),
        ("current", "yelp_academic_dataset_tip.json", "review", "holds tip records"),
        ("current", "yelp_academic_dataset_user.json", "review", "no `business_id`.*yelp_reviews"),
        ("current", "yelp_academic_dataset_checkin.json", "business", "no `categories`"),
        ("lists", "business.json", "review", "holds business .* swapped"),
        ("kaggle", "yelp_review.csv", "business", "holds review .* swapped"),
    ],
)
def test_a_wrong_file_is_named_for_what_it_is(tmp_path, layout, name, kind, cause):
    with pytest.raises(InputError, match=cause):
        read(write(tmp_path, LAYOUTS[layout]) / name, kind)


def test_the_archive_of_photos_is_refused(tmp_path):
    (tmp_path / "yelp_photos.tar").write_bytes(gzipped_tar({"photos/a.jpg": "x"}))
    with pytest.raises(InputError, match="no file with `review` in its name"):
        read(tmp_path, "review")


NAMES = ["Food", "Men's Clothing", "Wills, Trusts, & Probates", "Books, Mags, Music & Video", "A/B"]


@given(
    st.lists(st.sampled_from(NAMES), max_size=5),
    st.sampled_from([", ".join, ",".join, ";".join, "; ".join, json.dumps, repr]),
)
def test_categories_survive_every_spelling(names, spell):
    assert split_categories(pl.Series([spell(names)])).to_list() == [names]
