"""The tables that pass between the steps of the Yelp branch."""

import polars as pl

from doings.yelp.activities import ACTIVITY

SPLITS = ("business", "random")
# `dev` is the part of the training reviews on which a network stops early.
PART = pl.Enum(["train", "dev", "test"])

# The drawn reviews. `weekday` runs from 0 (Monday) to 6, and is null without a date. Each split is
# a column that gives the review's part.
REVIEWS = pl.Schema(
    {
        "review": pl.UInt32(),
        "business_id": pl.String(),
        "user_id": pl.String(),
        "activity": ACTIVITY,
        "text": pl.String(),
        "weekday": pl.Int8(),
        "business": PART,
        "random": PART,
    }
)

# One row for each test review, in each experiment, split and model.
PREDICTIONS = pl.Schema(
    {
        "classes": pl.Int64(),
        "split": pl.String(),
        "model": pl.String(),
        "review": pl.UInt32(),
        "predicted": ACTIVITY,
    }
)

# A network's learning curve. `kept` marks the epoch whose weights were tested.
CURVES = pl.Schema(
    {
        "classes": pl.Int64,
        "split": pl.String,
        "model": pl.String,
        "epoch": pl.Int64,
        "train_loss": pl.Float64,
        "dev_loss": pl.Float64,
        "dev_accuracy": pl.Float64,
        "kept": pl.Boolean,
    }
)
