import job

import polars as pl

from doings.predict.protocol.plan import Plan

rows = Plan.load(job.input.plan).skipped(job.settings.models)
skipped = pl.DataFrame(rows, dict.fromkeys(["kind", "name", "reason"], pl.String), orient="row")
for reason, names in skipped.group_by("reason", maintain_order=True).agg("name").iter_rows():
    job.conclude(f"Skipping {', '.join(names)}. {reason}")
job.write(skipped=skipped)
