import job

import polars as pl

from doings.sharing import MIN_GROUP_USERS, write_tsv
from doings.values.ranking import rank_clusters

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
