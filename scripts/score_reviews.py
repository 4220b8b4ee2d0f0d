import job

import polars as pl

from doings.figures import save_figures
from doings.io.tsv import write_tsv
from doings.yelp.figures import draw_all
from doings.yelp.schemas import CURVES
from doings.yelp.scores import in_order, score_reviews, weekday_table

reviews = pl.read_parquet(job.input.reviews)
predictions = pl.read_parquet(list(job.input.predictions))
accuracy, per_class, confusion = score_reviews(
    predictions, reviews, dataset=job.settings.dataset, seed=job.settings.seed
)
curves = in_order(pl.concat([CURVES.to_frame(), *map(pl.read_parquet, job.input.curves)]), "epoch")

write_tsv(accuracy, job.output.accuracy, decimals=2)
write_tsv(per_class, job.output.per_class, decimals=2)
job.write(confusion=confusion, curves=curves, weekdays=weekday_table(reviews))
save_figures(draw_all(accuracy, confusion, curves), job.output.figures)
job.log.warning("The scores on reviews are in %s.", job.output.accuracy)
