import job

from pathlib import Path

from doings.micropem.time_lines import draw_all

draw_all(Path(job.input.readings), Path(job.output.pictures), processes=job.threads)
