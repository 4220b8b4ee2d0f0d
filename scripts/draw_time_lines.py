import job

from pathlib import Path

from doings.micropem.time_lines import draw_all

Path(job.output.pictures).mkdir()
for name, png in draw_all(job.scan("readings"), processes=job.threads):
    Path(job.output.pictures, name).write_bytes(png)
