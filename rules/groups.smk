# The activities that each group of users reports more than the rest.
#
# Needs `group_by`, the users and `labelled_activities.parquet`. Makes `clusters/groups.tsv`.


rule list_members:
    """Put users in their groups. It goes ahead of the encoder, so that a mistake is known early."""
    input:
        users="results/corpus/users.parquet",
    output:
        members="results/groups/members.parquet",
    log:
        "logs/list_members.log",
    priority: 10
    threads: 1
    resources:
        mem_mb=memory(300, 10),
        runtime=minutes(5, 5),
    params:
        settings=tracked("list_members", "group_by"),
    script:
        "../scripts/list_members.py"


rule compare_groups:
    """Give each group's odds of reporting each cluster, against users who report as much."""
    input:
        labelled="results/labelled_activities.parquet",
        members="results/groups/members.parquet",
        centroids="results/clusters/centroids.parquet",
    output:
        groups="results/clusters/groups.tsv",
    log:
        "logs/compare_groups.log",
    benchmark:
        "logs/benchmarks/compare_groups.tsv"
    threads: 2
    resources:
        mem_mb=memory(500, 4),
        runtime=minutes(5, 5),
    params:
        settings=tracked("compare_groups"),
    script:
        "../scripts/compare_groups.py"
