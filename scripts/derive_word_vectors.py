import job

from pathlib import Path

from doings.encoding.word_vectors.derived import derive_vectors

derive_vectors(Path(job.input.encoder), Path(job.output.words), threads=job.threads)
