# What the authors say that they did.
#
# Needs the corpus and `queries.parquet`. Makes `phrases/`, with every valid phrase, and
# `activities.parquet`, with those that are clustered and predicted.


rule find_phrases:
    """Find one shard's valid phrases, and the query that each matches."""
    input:
        posts="results/corpus/posts",
        queries="results/queries.parquet",
    output:
        phrases="results/phrases/part-{shard}.parquet",
        funnel="results/funnels/phrases/part-{shard}.tsv",
    log:
        "logs/find_phrases/{shard}.log",
    benchmark:
        "logs/benchmarks/find_phrases/{shard}.tsv"
    threads: 1
    resources:
        mem_mb=memory(1500),
        runtime=minutes(10),
    params:
        settings=tracked("find_phrases", "extraction"),
    script:
        "../scripts/find_phrases.py"


rule select_activities:
    """Gather the phrases that count under `match` and `hits_per_query`."""
    input:
        phrases=each_shard(rules.find_phrases.output.phrases),
        funnels=each_shard(rules.find_phrases.output.funnel),
    output:
        activities="results/activities.parquet",
        funnel="results/funnels/activities.tsv",
    log:
        "logs/select_activities.log",
    threads: 2
    resources:
        mem_mb=memory(500, 4),
        runtime=minutes(5, 5),
    params:
        settings=tracked("select_activities", "match", "hits_per_query"),
    script:
        "../scripts/select_activities.py"
