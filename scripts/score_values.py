import job

from pathlib import Path

import numpy as np

from doings.encoding.word_vectors.derived import PCA_FILE, project
from doings.encoding.word_vectors.lookup import WordVectors
from doings.measure.values.ddr import score_profiles
from doings.measure.values.ranking import top_profiles

embed = None
if job.input.encoder:
    encoder = job.encoder()
    pca = np.load(Path(job.input.word_vectors, PCA_FILE))

    def embed(words: list[str]) -> np.ndarray:
        return project(encoder.encode(words), **pca)


users = job.read("users").select("user_id", "profile")
lexicon = job.read("lexicon")
scores = score_profiles(users, lexicon, WordVectors.load(job.input.word_vectors), embed)
job.write(scores=scores, top_profiles=top_profiles(scores, users))
profiles = users["profile"].count()
job.log.info("%d users, %d profiles, %d with a known word", len(users), profiles, len(scores))
