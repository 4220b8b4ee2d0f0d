import job

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.yelp.vectors import encode_examples, encode_reviews

encoder = load_encoder(job.input.encoder, threads=job.threads)
examples = encode_examples(encoder)
examples.write_parquet(job.output.examples)
vectors = encode_reviews(pl.read_parquet(job.input.reviews), examples, encoder)
vectors.write_parquet(job.output.vectors)
