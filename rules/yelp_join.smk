# The Yelp branch's activities, carried over to the main study.
#
# Needs the drawn reviews with their vectors, `embeddings.parquet` and `clusters/`. Makes
# `yelp/phrases.parquet`, `yelp/cluster_categories.tsv` and `yelp/phrase_scores.tsv`.


def checked_phrases(wildcards):
    return user_files("yelp.checked_phrases") or stop(
        "This target needs `yelp.checked_phrases`, a table of phrases that you labelled."
    )


rule categorise_phrases:
    """Give each of the study's phrases and clusters one of the 14 activities, or none."""
    input:
        reviews="results/yelp/reviews.parquet",
        vectors="results/yelp/vectors.parquet",
        examples="results/yelp/examples.parquet",
        embeddings="results/embeddings.parquet",
        assignments="results/clusters/assignments.parquet",
        centroids="results/clusters/centroids.parquet",
    output:
        phrases="results/yelp/phrases.parquet",
        clusters="results/yelp/cluster_categories.tsv",
    log:
        "logs/categorise_phrases.log",
    benchmark:
        "logs/benchmarks/categorise_phrases.tsv"
    threads: 2
    resources:
        mem_mb=memory(1600, 0.3),
        runtime=minutes(10, 5),
    params:
        settings=tracked("categorise_phrases", yelp=yelp_settings("min_confidence")),
    script:
        "../scripts/categorise_phrases.py"


rule check_categories:
    """Score the labelling of phrases against the user's own labels."""
    input:
        checked=checked_phrases,
        reviews="results/yelp/reviews.parquet",
        vectors="results/yelp/vectors.parquet",
        examples="results/yelp/examples.parquet",
        encoder="results/encoder/model",
    output:
        scores="results/yelp/phrase_scores.tsv",
    log:
        "logs/check_categories.log",
    threads: 1
    resources:
        mem_mb=memory(1000, 5),
        runtime=minutes(10),
    params:
        settings=tracked(
            "check_categories",
            "encoding",
            files=("yelp.checked_phrases",),
            yelp=yelp_settings("min_confidence"),
        ),
    script:
        "../scripts/check_categories.py"
