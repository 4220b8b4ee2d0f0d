import job

import tempfile
from collections import Counter
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from doings.corpus.building import build_corpus
from doings.funnel import KEPT, account
from doings.io.files import find_files
from doings.io.tsv import write_tsv
from doings.predict.bundle.predictor import Predictor, scratch_shards
from doings.predict.bundle.ranking import PREDICTIONS, REASONS, SCORED, without_posts
from doings.settings.stages import ReadSettings

predictor = Predictor(job.input.bundle, threads=job.threads)
files = find_files(job.input.posts, setting="new_posts")
# The study's `columns` need not fit these files.
options = ReadSettings.of(job.settings)
statuses = Counter(dict.fromkeys(REASONS, 0))
schema = PREDICTIONS.to_frame().to_arrow().schema
with (
    tempfile.TemporaryDirectory(prefix=".scoring-", dir=Path(job.output.funnel).parent) as scratch,
    pq.ParquetWriter(job.output.predictions, schema, compression="zstd") as predictions,
):
    shards = scratch_shards(files, Path(scratch))
    corpus = build_corpus(files, shards, options, require_columns=False)
    predictions.write_table((silent := without_posts(corpus.silent)).to_arrow())
    statuses.update(silent["status"])
    for shard in shards:
        digest = predictor.digest(pl.read_parquet(shard))
        digest.activities.write_parquet(shard)
        statuses.update(digest.people["status"].replace(SCORED, KEPT))
        for block in predictor.rank(digest.people):
            predictions.write_table(block.to_arrow())
    pl.scan_parquet(shards).sink_parquet(job.output.activities)

predictor.manifest.write(Path(job.output.manifest).parent)
write_tsv(pl.concat([corpus.funnel, account("new_people", "users", statuses)]), job.output.funnel)
job.log.warning(
    "Scored %d of %d new people with the model saved in results/model.%s",
    statuses[KEPT],
    statuses.total(),
    " The others wrote too little: see `status`." * (statuses[KEPT] < statuses.total()),
)
