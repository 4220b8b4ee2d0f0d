"""From posts to labelled activities, with an encoder from a folder that rated pairs tune."""

from itertools import product

import numpy as np
import polars as pl
import pytest

from doings.clusters.nearest import assign
from doings.encoding.cache import cached_encoder
from doings.encoding.encoder import load_encoder
from studies import Study
from toy_encoders import toy_model

pytestmark = pytest.mark.workflow

DEEDS = ["painted the", "cleaned the", "fixed the", "sold the", "washed the"]
THINGS = ["fence", "boat", "car", "window", "table", "bike"]
SETTINGS = {
    "posts": "posts.csv",
    "match": "any",
    "keep_columns": "forum",
    "encoder": "toy",
    "extraction": "paper",
}


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clusters")
    phrases = [f"{deed} {thing}" for deed, thing in product(DEEDS, THINGS)]
    posts = [(user, f"I {phrase}.", f"f{user}") for user, phrase in product("abc", phrases)]
    posts.append(("d", "I washed the zebra of Quentin.", "fd"))
    pl.DataFrame(posts, ["user_id", "text", "forum"], orient="row").write_csv(folder / "posts.csv")
    (folder / "pairs").mkdir()
    for at, split in enumerate(["train", "dev", "test"]):
        rated = [(a, b, int(a[-3:] == b[-3:])) for a, b in product(phrases[at:15:3], phrases[15:])]
        pl.DataFrame(rated, orient="row").write_csv(
            folder / f"pairs/{split}.csv", include_header=False
        )
    toy_model(folder / "toy")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        cached_encoder(str(folder / "toy"), threads=1)  # Spares the workflow an import of torch.
        study = Study(folder).configure(**SETTINGS, pairs="pairs")
        return study, study.run("results/labelled_activities.parquet")


def test_every_phrase_is_encoded_once_and_clustered_at_every_k(done):
    study, printed = done
    phrases = study.table("activities.parquet")["infinitive"].unique().sort()
    assert study.table("embeddings.parquet")["infinitive"].equals(phrases)
    assert study.table("clusters/quality.tsv")["k"].to_list() == [8, 16]
    assert "The sweep stops at k = 16: 31 distinct phrases" in printed
    assigned = study.table("clusters/assignments.parquet").select("infinitive", "k")
    assert sorted(assigned.rows()) == list(product(phrases, [8, 16]))


def test_the_saved_encoder_and_centroids_give_the_same_labels_again(done):
    study, _ = done
    labelled = study.table("labelled_activities.parquet")
    vectors = load_encoder(study.folder / "results/encoder/model").encode(labelled["infinitive"])
    centroids = study.table("clusters/centroids.parquet")["centroid"].to_numpy()
    assert np.array_equal(assign(vectors, centroids), labelled["cluster"])
    assert len(labelled) == 91
    assert (labelled["forum"] == "f" + labelled["user_id"]).all()


def test_the_shareable_table_counts_and_names_but_quotes_no_rare_phrase(done):
    study, _ = done
    clusters = study.table("clusters/clusters.tsv")
    assert clusters["stability"].is_between(0, 1).all()
    counted = study.table("labelled_activities.parquet").group_by("cluster", "name")
    counted = counted.agg(pl.len(), pl.n_unique("infinitive", "user_id"), pl.mean("fit")).sort(
        "cluster"
    )
    assert clusters[:, :5].rows() == counted[:, :5].rows()
    assert np.allclose(clusters["tightness"], counted["fit"], atol=1e-4)
    assert clusters["name"].n_unique() == 8
    assert "zebra" not in str(clusters.rows())


def test_both_encoders_are_scored_on_the_pairs(done):
    scores = done[0].table("encoder/relatedness.tsv")
    assert scores.select("encoder", "split").rows() == list(
        product(["base", "tuned"], ["dev", "test"])
    )
    assert scores["spearman"][2] > scores["spearman"][0]


def test_another_k_only_describes_again_and_one_beyond_the_sweep_is_refused(done):
    study = done[0].configure(**SETTINGS, pairs="pairs", k=64)
    printed = study.fails("results/clusters/clusters.tsv", "--keep-incomplete")
    assert "Set `k` to 16 or less" in printed
    assert not any(rule in printed for rule in ("tune_encoder", "embed_phrases", "sweep_clusters"))
