import job

from pathlib import Path

from doings.report.provenance import checksums
from doings.sharing import write_tsv

files = {setting: list(map(Path, paths)) for setting, paths in job.settings.given.items()}
write_tsv(checksums(files), job.output.checksums)
