import job

from doings.clusters.fitting import fit_sweep
from doings.settings.stages import SWEEP

embeddings = job.scan("embeddings")
sweep = fit_sweep(embeddings, SWEEP, seed=job.settings.seed, match=job.settings.match)
job.write(
    assignments=sweep.assignments(embeddings),
    sweep=iter([sweep.centroids()]),
    quality=sweep.quality,
)
