# Needs `events` and `survey`, or else takes the bundled lists. Makes `queries.parquet`.


rule build_queries:
    """Reword events and survey answers as first-person, past-tense queries."""
    output:
        queries="results/queries.parquet",
        funnel="results/funnels/queries.tsv",
    log:
        "logs/build_queries.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=minutes(5),
    params:
        settings=tracked("build_queries", "encoding", files=("events", "survey")),
    script:
        "../scripts/build_queries.py"
