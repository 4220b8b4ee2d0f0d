import job

from pathlib import Path

from doings.io.tsv import write_tsv
from doings.report.provenance import checksums

files = {setting: list(map(Path, paths)) for setting, paths in job.settings.given.items()}
write_tsv(checksums(files), job.output.checksums)
