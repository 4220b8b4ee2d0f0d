import job

from pathlib import Path

import polars as pl

from doings.figures import save_figures
from doings.io.tsv import read_tsv
from doings.micropem.exposure import exposure_by_activity
from doings.micropem.recognition.figures import draw_all
from doings.micropem.shareable import shareable_readings

TEXT = ("actual", "predicted")

labelled = pl.scan_parquet(job.input.labelled).drop_nulls("activity").collect()
shareable = shareable_readings(labelled)
job.write(all_exposure=exposure_by_activity(labelled), exposure=exposure_by_activity(shareable))

scores, confusion = read_tsv(job.input.all_scores), read_tsv(job.input.all_confusion, text=TEXT)
figures = draw_all(labelled, scores, confusion, extremes=True)
save_figures(figures, Path(job.output.all_figures[0]).parent, kinds=["pdf"])

scores, confusion = read_tsv(job.input.scores), read_tsv(job.input.confusion, text=TEXT)
figures = draw_all(shareable, scores, confusion, extremes=False)
save_figures(figures, Path(job.output.figures[0]).parent)
