import job

from doings.clusters.labels import label_activities

labelled = label_activities(
    job.scan("activities"),
    job.scan("assignments"),
    job.read("centroids"),
    job.scan("posts") if job.input.posts else None,
)
job.write(labelled=labelled)
