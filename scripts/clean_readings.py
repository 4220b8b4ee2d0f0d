import job

from collections import Counter
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from doings.io.files import find_files
from doings.io.tsv import write_tsv
from doings.micropem import participants
from doings.micropem.formats.batch import choose_files, read_files
from doings.micropem.formats.deployments import read_deployments
from doings.micropem.formats.source import Hints
from doings.micropem.names import one_spelling
from doings.micropem.recordings import plan_recordings
from doings.micropem.schemas import READINGS
from doings.micropem.tables import single_file, write_timed_tsv
from doings.settings.monitor import MonitorSettings

job.protect_study()
settings = MonitorSettings(**job.settings.monitor)
date_order, encoding = job.settings.date_order, job.settings.encoding
field_log = single_file(job.input.deployments, setting="deployments")
deployments = (
    read_deployments(field_log, date_order=date_order, encoding=encoding) if field_log else []
)

found = find_files(job.input.files, setting="micropem")
chosen = choose_files(found, other_tables=[field_log, job.settings.diary])
files = read_files(
    chosen,
    Path(job.settings.store),
    hints=Hints(date_order, settings.temperature_unit),
    encoding=encoding,
    version=job.settings.code,
    threads=job.threads,
)

quality, daily, verdicts, activities = [], [], Counter[str](), []
recordings = plan_recordings(files, deployments)
schema = READINGS.to_frame().to_arrow().schema
with pq.ParquetWriter(job.output.readings, schema, compression="zstd") as writer:
    for participant in participants.clean_participants(recordings, settings, threads=job.threads):
        writer.write_table(participant.readings.to_arrow())
        quality += participant.quality
        daily.append(participant.daily)
        verdicts += participant.verdicts
        activities.append(participant.readings.drop_nulls("pm25")["activity"].unique())

write_timed_tsv(pl.DataFrame(quality, infer_schema_length=None), job.output.quality)
write_timed_tsv(participants.messages(files), job.output.messages)
write_tsv(participants.devices(files), job.output.devices)
write_tsv(pl.concat(daily), job.output.daily)
write_tsv(participants.funnel(files, len(found) - len(files), verdicts), job.output.funnel)
Path(job.output.activities).write_text(
    str(one_spelling(pl.concat(activities)).drop_nulls().n_unique())
)
if doubtful := sum(bool(row["warnings"]) for row in quality):
    job.log.warning(
        "%d of %d recordings have warnings in %s.", doubtful, len(quality), job.output.quality
    )
