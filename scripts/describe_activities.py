import job

from pathlib import Path

from doings.figures import save_figures
from doings.micropem.exposure import exposure_by_activity
from doings.micropem.recognition.figures import draw_all
from doings.micropem.shareable import shareable_readings

labelled = job.scan("labelled").drop_nulls("activity").collect()
shareable = shareable_readings(labelled)
job.write(all_exposure=exposure_by_activity(labelled), exposure=exposure_by_activity(shareable))

scores, confusion = job.read("all_scores"), job.read("all_confusion")
figures = draw_all(labelled, scores, confusion, extremes=True)
save_figures(figures, Path(job.output.all_figures[0]).parent, kinds=["pdf"])

scores, confusion = job.read("scores"), job.read("confusion")
figures = draw_all(shareable, scores, confusion, extremes=False)
save_figures(figures, Path(job.output.figures[0]).parent)
