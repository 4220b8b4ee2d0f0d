# The baselines, and the scores of every model.
#
# Needs `study/` and each model's `scores/`. Makes `acr.tsv`, `per_class_accuracy.tsv` and
# `comparisons.tsv`.


def predictions(wildcards):
    """Each planned task's tables and each planned model's scores, one file a fold."""
    files = {}
    for task in planned_tasks():
        for table in ("examples", "classes"):
            files[f"{table}/{task}"] = each_fold(table, [task])
        for model in planned_models():
            folder = f"scores/{task}/{model}"
            files[folder] = [f"results/{folder}/{fold}.parquet" for fold in FOLDS]
    return files


rule predict_baseline:
    """Score the test users of every fold of both tasks with one baseline."""
    input:
        examples=each_fold("examples"),
        classes=each_fold("classes"),
        habits="results/study/habits.parquet",
        participants="results/study/participants.parquet",
        history=each_shard("results/study/history/part-{shard}.parquet"),
    output:
        scores=expand("results/scores/{task}/{{model}}/{fold}.parquet", task=TASKS, fold=FOLDS),
    log:
        "logs/predict_baseline/{model}.log",
    benchmark:
        "logs/benchmarks/predict_baseline/{model}.tsv"
    wildcard_constraints:
        model="repeat|calendar|rand",
    threads: 1
    resources:
        mem_mb=memory(500, 2),
        runtime=minutes(5, 2),
    params:
        settings=tracked("predict_baseline"),
    script:
        "../scripts/predict_baseline.py"


rule score_models:
    """Score every model on every task, with intervals and paired differences."""
    input:
        unpack(predictions),
        enough="results/study/enough_users",
        plan="results/study/plan.json",
        habits="results/study/habits.parquet",
        skipped="results/study/skipped.tsv",
        funnel="results/funnel.tsv",
    output:
        acr="results/acr.tsv",
        accuracy="results/per_class_accuracy.tsv",
        comparisons="results/comparisons.tsv",
    log:
        "logs/score_models.log",
    benchmark:
        "logs/benchmarks/score_models.tsv"
    threads: 1
    resources:
        mem_mb=memory(500, 3),
        runtime=minutes(5, 5),
    params:
        settings=tracked("score_models", "models", "history"),
    script:
        "../scripts/score_models.py"
