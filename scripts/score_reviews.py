import job

import polars as pl

from doings.figures import save_figure
from doings.io.tsv import write_tsv
from doings.yelp.figures import draw_accuracy, draw_confusion, draw_curves
from doings.yelp.schemas import CURVES
from doings.yelp.scores import (
    accuracy_table,
    confusion_table,
    in_order,
    per_class_table,
    weekday_table,
)

reviews = pl.read_parquet(job.input.reviews)
judged = pl.read_parquet(list(job.input.predictions)).join(reviews, on="review")
accuracy = accuracy_table(judged, seed=job.settings.seed)
confusion = confusion_table(judged)
curves = in_order(pl.concat([CURVES.to_frame(), *map(pl.read_parquet, job.input.curves)]), "epoch")

dataset = pl.lit(job.settings.dataset).alias("dataset")
write_tsv(accuracy.insert_column(6, dataset), job.output.accuracy, decimals=2)
write_tsv(per_class_table(confusion).with_columns(dataset), job.output.per_class, decimals=2)
write_tsv(confusion, job.output.confusion)
write_tsv(curves, job.output.curves)
write_tsv(weekday_table(reviews), job.output.weekdays)

figures = {
    "accuracy": draw_accuracy(accuracy),
    "confusion_business": draw_confusion(confusion, "business"),
    "confusion_random": draw_confusion(confusion, "random"),
}
if len(curves):
    figures["curves"] = draw_curves(curves)
for name, figure in figures.items():
    for kind in ("svg", "pdf"):
        save_figure(figure, f"{job.output.figures}/{name}.{kind}")

shown = accuracy.filter(classes=pl.max("classes"), split="business")
job.log.warning(
    "Accuracy on reviews of unseen businesses, %d activities%s:\n%s",
    shown["classes"][0],
    " (DEMO data)" if job.settings.dataset == "demo" else "",
    "\n".join(f"  {row['model']:12} {row['accuracy']:5.1f}%" for row in shown.rows(named=True)),
)
