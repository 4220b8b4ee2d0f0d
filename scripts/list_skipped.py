import job

import polars as pl

from doings.io.tsv import write_tsv
from doings.predict.protocol.plan import Plan

rows = Plan.read(job.input.plan).skipped(job.settings.models)
skipped = pl.DataFrame(
    rows, schema=dict.fromkeys(["kind", "name", "reason"], pl.String), orient="row"
)
for reason, names in skipped.group_by("reason", maintain_order=True).agg("name").iter_rows():
    job.log.warning("Skipping %s. %s", ", ".join(names), reason)
write_tsv(skipped, job.output.skipped)
