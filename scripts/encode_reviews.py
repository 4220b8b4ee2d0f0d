import job

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.yelp.sentence_vectors import encode_examples, encode_reviews

encoder = load_encoder(job.input.encoder, threads=job.threads)
examples = encode_examples(encoder)
vectors = encode_reviews(pl.read_parquet(job.input.reviews), examples, encoder)
job.write(examples=examples, vectors=vectors)
