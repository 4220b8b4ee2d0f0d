import job

from pathlib import Path

from doings.report.provenance import checksums

files = {setting: list(map(Path, paths)) for setting, paths in job.settings.given.items()}
job.write(checksums=checksums(files))
