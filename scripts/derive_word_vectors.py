import job

from pathlib import Path

import numpy as np

from doings.encoding.word_vectors.derived import PCA_FILE, derive_vectors, load_words
from doings.encoding.word_vectors.lookup import save_vectors

encoder = job.encoder()
words, vectors, pca = derive_vectors(encoder, load_words(job.input.encoder))
save_vectors([(words, vectors)], Path(job.output.word_vectors))
np.savez(Path(job.output.word_vectors, PCA_FILE), mean=pca["mean"], axes=pca["axes"])
