import job

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.encoding.word_vectors.derived import project
from doings.encoding.word_vectors.lookup import WordVectors
from doings.measure.values.ddr import WordSpace, score_profiles
from doings.measure.values.ranking import top_profiles

space = WordSpace(WordVectors(job.input.words))
if job.input.encoder:
    encoder = load_encoder(job.input.encoder, threads=job.threads)
    space = WordSpace(space.words, lambda words: project(encoder.encode(words), job.input.words))
users = pl.read_parquet(job.input.users, columns=["user_id", "profile"])
scores = score_profiles(users, pl.read_parquet(job.input.lexicon), space)
scores.write_parquet(job.output.scores)
top_profiles(scores, users).write_parquet(job.output.top_profiles)
job.log.info(
    "Of %d users, %d have a profile and %d a known word in it",
    len(users),
    users["profile"].count(),
    len(scores),
)
