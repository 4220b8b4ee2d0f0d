import job

from pathlib import Path

import numpy as np
import polars as pl

from doings.encoding.encoder import load_encoder
from doings.encoding.word_vectors.derived import PCA_FILE, project
from doings.encoding.word_vectors.lookup import WordVectors
from doings.measure.values.ddr import score_profiles
from doings.measure.values.ranking import top_profiles

embed = None
if job.input.encoder:
    encoder = load_encoder(job.input.encoder, threads=job.threads)
    pca = np.load(Path(job.input.word_vectors, PCA_FILE))

    def embed(words: list[str]) -> np.ndarray:
        return project(encoder.encode(words), **pca)


users = pl.read_parquet(job.input.users, columns=["user_id", "profile"])
lexicon = pl.read_parquet(job.input.lexicon)
scores = score_profiles(users, lexicon, WordVectors.load(job.input.word_vectors), embed)
job.write(scores=scores, top_profiles=top_profiles(scores, users))
profiles = users["profile"].count()
job.log.info("%d users, %d profiles, %d with a known word", len(users), profiles, len(scores))
