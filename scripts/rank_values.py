import job

import polars as pl

from doings.io.tsv import write_tsv
from doings.measure.values.ranking import rank_clusters
from doings.privacy import MIN_GROUP_USERS

scores = pl.read_parquet(job.input.scores)
ranked = rank_clusters(scores, pl.scan_parquet(job.input.activities))
write_tsv(ranked, job.output.ranking)
if scores.is_empty():
    job.log.warning(
        "clusters/values.tsv is empty: values are read from profiles, and there are none."
    )
elif ranked.is_empty():
    job.log.warning(
        "clusters/values.tsv is empty: no cluster has %d users with a profile. Try a smaller `k`.",
        MIN_GROUP_USERS,
    )
