import job

import hashlib
import shutil
from pathlib import Path

from doings.predict.bundle import layout

folder = Path(job.output.bundle)
shutil.copytree(job.input.encoder, folder / layout.ENCODER, ignore=shutil.ignore_patterns(".*"))
shutil.copyfile(job.input.queries, folder / layout.QUERIES)
shutil.copyfile(job.input.centroids, folder / layout.CLUSTERS)
shutil.copyfile(job.input.model, folder / layout.MODEL)

# The manifest comes last, so a bundle that has one is whole.
study = job.settings
digest = hashlib.sha256(Path(job.input.model).read_bytes()).hexdigest()
manifest = layout.Manifest(
    study.match, study.min_posts, study.min_activities, study.dataset, digest
)
manifest.write(folder)
