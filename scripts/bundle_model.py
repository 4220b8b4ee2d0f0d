import job

from pathlib import Path

import polars as pl

from doings.io.tsv import read_tsv
from doings.predict.bundle.contents import Bundle
from doings.predict.bundle.manifest import Manifest
from doings.predict.protocol.plan import Plan
from doings.predict.semantic.model import SemanticModel
from doings.schemas import CLUSTERS

clusters = read_tsv(job.input.clusters, text=tuple(CLUSTERS)).cast(CLUSTERS)
problem = Plan.load(job.input.plan).problem
Bundle(
    Manifest.of(job.settings, dataset=job.settings.dataset, no_predictor=problem),
    pl.read_parquet(job.input.queries),
    clusters.with_columns(*pl.read_parquet(job.input.centroids)),
    Path(job.input.encoder),
    None if problem else SemanticModel.load(job.input.model),
).save(Path(job.output.bundle))
