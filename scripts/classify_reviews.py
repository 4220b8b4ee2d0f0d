import job

import polars as pl

from doings.yelp.linear import run_linear_models

reviews, examples = job.read("reviews"), pl.DataFrame()
if job.input.vectors:
    reviews = reviews.join(job.read("vectors"), on="review", maintain_order="left")
    examples = job.read("examples")

models, min_users = job.settings.yelp["models"], job.settings.quote_min_users
predictions, keywords = run_linear_models(
    reviews, examples, models, min_users=min_users, seed=job.settings.seed
)
job.write(predictions=predictions)
job.write(keywords=keywords, decimals=6)
