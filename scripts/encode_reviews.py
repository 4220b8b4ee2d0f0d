import job

from doings.yelp.sentence_vectors import encode_examples, encode_reviews

encoder = job.encoder()
examples = encode_examples(encoder)
vectors = encode_reviews(job.read("reviews"), examples, encoder)
job.write(examples=examples, vectors=vectors)
