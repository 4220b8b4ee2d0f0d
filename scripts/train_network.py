import job

from pathlib import Path

import polars as pl

from doings.encoding.word_vectors.lookup import WordVectors
from doings.io.tsv import write_tsv
from doings.predict.evaluation.accuracy import K_EVAL
from doings.predict.paper.fitting import fit_network
from doings.predict.paper.inputs import Sources
from doings.predict.schemas import score_table
from doings.settings.network import NetworkSettings

task, model, fold = job.wildcards.task, job.wildcards.model, job.wildcards.fold
sources = Sources(
    WordVectors(job.input.words),
    job.input.history,
    job.input.profile,
    pl.read_parquet(job.input.attributes) if job.input.attributes else None,
)
examples = pl.read_parquet(job.input.examples)
network, curve = fit_network(
    model,
    sources,
    examples,
    NetworkSettings(**job.settings.network),
    classes=pl.read_parquet(job.input.classes)["label"].n_unique(),
    k_eval=K_EVAL[task],
    seed=job.settings.seed,
    label=f"{model} on {task}, fold {fold}",
)
network.save(Path(job.output.network))
write_tsv(curve, Path(job.output.network, "curve.tsv"))
tested = examples.filter(split="test")["user_id"].unique().sort()
probabilities = network.predict(sources, tested, seed=job.settings.seed)
score_table(tested, probabilities).write_parquet(job.output.scores)
