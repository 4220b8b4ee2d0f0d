import job

from doings.encoding.embeddings import embed_phrases

job.write(embeddings=embed_phrases(job.scan("activities"), job.encoder()))
