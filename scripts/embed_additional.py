import job

from doings.encoding.embeddings import embed_phrases
from doings.predict.protocol.visibility import ADDITIONAL

additional = job.scan("visible").filter(kind=ADDITIONAL)
job.write(embeddings=embed_phrases(additional, job.encoder()))
