import job

from doings.measure.groups.comparison import compare_groups

groups = compare_groups(
    job.scan("labelled").select("user_id", "cluster"),
    job.read("members"),
    names=job.read("centroids").select("cluster", "name"),
)
job.write(groups=groups, decimals=6)
