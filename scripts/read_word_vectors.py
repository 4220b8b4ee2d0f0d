import job

from pathlib import Path

from doings.encoding.word_vectors.glove import choose_file, read_glove
from doings.encoding.word_vectors.lookup import save_vectors
from doings.io.files import find_files

file = choose_file(find_files(job.settings.word_vectors, setting="word_vectors"))
save_vectors(read_glove(file), Path(job.output.word_vectors))
job.log.info("Read the word vectors of %s", file.name)
