import job

from doings.clusters.fitting import fit_sweep, write_assignments
from doings.settings.clustering import ClusteringSettings
from doings.sharing import write_tsv

fitted = fit_sweep(
    job.input.embeddings,
    job.settings.sizes,
    ClusteringSettings(**job.settings.clustering),
    seed=job.settings.seed,
)
write_assignments(fitted, job.input.embeddings, job.output.assignments)
fitted.centroids().write_parquet(job.output.sweep, compression="uncompressed")
write_tsv(fitted.quality, job.output.quality)
