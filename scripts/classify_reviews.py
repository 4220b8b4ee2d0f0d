import job

import polars as pl

from doings.io.tsv import write_tsv
from doings.yelp.linear import run_linear_models

reviews, examples = pl.read_parquet(job.input.reviews), pl.DataFrame()
if job.input.vectors:
    reviews = reviews.join(pl.read_parquet(job.input.vectors), on="review", maintain_order="left")
    examples = pl.read_parquet(job.input.examples)

models, min_users = job.settings.yelp["models"], job.settings.quote_min_users
predictions, keywords = run_linear_models(
    reviews, examples, models, min_users=min_users, seed=job.settings.seed
)
job.write(predictions=predictions)
write_tsv(keywords, job.output.keywords, decimals=6)
