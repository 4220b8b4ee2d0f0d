"""The model `semantic`.

Needs the study's tables and the chosen clustering. Makes `scores/{task}/semantic/{fold}.parquet`.
"""


rule score_semantic:
    """Give each test user's probabilities for the labels of a task."""
    input:
        activities=lambda _: expand(
            "results/study/history_activities/part-{shard}.parquet", shard=shard_names()
        ),
        assignments="results/clusters/assignments.parquet",
        centroids="results/clusters/centroids.parquet",
        examples="results/study/{task}/{fold}/examples.parquet",
        classes="results/study/{task}/{fold}/classes.parquet",
    output:
        scores="results/scores/{task}/{model}/{fold}.parquet",
    wildcard_constraints:
        model="semantic",
    params:
        settings=tracked("score_semantic"),
    log:
        "logs/score_{model}/{task}-{fold}.log",
    threads: 1
    resources:
        mem_mb=memory(600, 2),
        runtime=minutes(10, 5),
    script:
        "../scripts/score_semantic.py"
