import job

from pathlib import Path

from doings.files import find_files
from doings.words.glove import choose_file, read_glove
from doings.words.vectors import save_vectors

file = choose_file(find_files(job.settings.word_vectors, setting="word_vectors"))
save_vectors(read_glove(file), Path(job.output.words))
job.log.info("Read the word vectors of %s", file.name)
