import job

import polars as pl

from doings.settings.yelp import YelpSettings
from doings.yelp.dictionary import build_dictionary
from doings.yelp.schemas import CURVES, PREDICTIONS
from doings.yelp.scores import RUN, as_predictions
from doings.yelp.splits import experiment

settings, seed, split = YelpSettings(**job.settings.yelp), job.settings.seed, job.wildcards.split
reviews = experiment(pl.read_parquet(job.input.reviews), job.wildcards.experiment, split)

predictions, curves = [PREDICTIONS.to_frame()], [CURVES.to_frame()]
if len(reviews):
    from doings.yelp.alstm import Features, classify_by_alstm  # TensorFlow is slow to load

    dictionary = build_dictionary(reviews)
    features = Features.of(reviews, dictionary, seed=seed)
    for variant in settings.models:
        labels, curve = classify_by_alstm(reviews, features, variant, settings, seed=seed)
        predictions.append(as_predictions(reviews, labels, split=split, model=variant))
        curves.append(predictions[-1].select(RUN).head(1).join(curve, how="cross")[CURVES.names()])
pl.concat(predictions).write_parquet(job.output.predictions)
pl.concat(curves).write_parquet(job.output.curves)
