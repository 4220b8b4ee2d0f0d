import job

from doings.clusters.fitting import fit_sweep, write_assignments
from doings.io.tsv import write_tsv
from doings.settings.clustering import ClusteringSettings

fitted = fit_sweep(
    job.input.embeddings,
    job.settings.sizes,
    ClusteringSettings(**job.settings.clustering),
    seed=job.settings.seed,
)
write_assignments(fitted, job.input.embeddings, job.output.assignments)
fitted.centroids().write_parquet(job.output.sweep, compression="uncompressed")
write_tsv(fitted.quality, job.output.quality)
