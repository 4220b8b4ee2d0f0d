import job

import polars as pl

from doings.predict.paper.attributes import gather_attributes

users, values = pl.read_parquet(job.input.users), pl.read_parquet(job.input.scores)
attributes = gather_attributes(users, values, job.settings.attributes)
job.write(attributes=attributes)
job.log.info("Attributes: %s", ", ".join(attributes.columns[1:]))
