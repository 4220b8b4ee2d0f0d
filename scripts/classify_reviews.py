import job

import polars as pl

from doings.io.tsv import write_tsv
from doings.yelp.baselines import classify_by_keywords, classify_by_svm
from doings.yelp.dictionary import build_dictionary
from doings.yelp.schemas import PREDICTIONS
from doings.yelp.scores import as_predictions
from doings.yelp.semantic import classify_by_meaning
from doings.yelp.splits import experiments

models = job.settings.yelp["models"]
drawn = pl.read_parquet(job.input.reviews)
if "semantic" in models:
    drawn = drawn.join(pl.read_parquet(job.input.vectors), on="review", maintain_order="left")

predictions, keywords = [PREDICTIONS.to_frame()], []
for split, reviews in experiments(drawn):
    train, test = reviews.filter(pl.col("part") != "test"), reviews.filter(part="test")
    dictionary = build_dictionary(reviews)
    labels = {}
    if "semantic" in models:
        labels["semantic"] = classify_by_meaning(train, test, pl.read_parquet(job.input.examples))
    if "SVM" in models:
        labels["SVM"] = classify_by_svm(train, test, seed=job.settings.seed)
    if "TF-IDF" in models:
        labels["TF-IDF"] = classify_by_keywords(train, test, dictionary)
    predictions += [as_predictions(reviews, labels[m], split=split, model=m) for m in labels]
    keywords.append(
        dictionary.filter(pl.col("users") >= job.settings.quote_min_users).select(
            pl.lit(reviews["label"].n_unique()).alias("classes"),
            pl.lit(split).alias("split"),
            pl.exclude("label"),
        )
    )
pl.concat(predictions).write_parquet(job.output.predictions)
write_tsv(pl.concat(keywords), job.output.keywords, decimals=6)
