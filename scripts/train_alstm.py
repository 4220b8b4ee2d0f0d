import job

from doings.yelp.experiments import experiment
from doings.yelp.schemas import CURVES, PREDICTIONS

drawn = job.read("reviews")
reviews = experiment(drawn, job.wildcards.experiment, job.wildcards.split)
predictions, curves = PREDICTIONS.to_frame(), CURVES.to_frame()
if len(reviews):
    from doings.yelp.alstm import run_networks  # TensorFlow is slow to load

    predictions, curves = run_networks(reviews, **job.settings.yelp, seed=job.settings.seed)
job.write(predictions=predictions, curves=curves)
