"""Reading a study's monitor files, each only once.

What was read is kept between runs, so that mending or adding one file costs only that file.
"""

import json
import logging
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.columns import Wanted
from doings.io.delimited import find_header
from doings.io.streams import extension, open_bytes
from doings.io.tables import JSON, WORKBOOKS
from doings.micropem.formats import tidy
from doings.micropem.formats.cells import read_cells
from doings.micropem.formats.export import read_export
from doings.micropem.formats.source import Facts, Hints, MonitorFile
from doings.progress import progress
from doings.workflow.fingerprints import files_fingerprint

log = logging.getLogger(__name__)

_ALWAYS_DATA = {".csv", ".parquet", *WORKBOOKS, *JSON}


@dataclass(frozen=True)
class StoredFile:
    path: Path
    name: str
    """The file's name, with as many of its folders as tell it from the others."""
    samples: Path
    facts: Facts


def read_monitor_file(file: Path, *, hints: Hints, encoding: str) -> MonitorFile:
    """An export or a tidy table, whichever the file's content shows it to be."""
    if cells := read_cells(file, encoding):
        read = read_export(cells, file, hints=hints, encoding=encoding)
    else:
        read = tidy.read_tidy(file, hints=hints, encoding=encoding)
    _refuse_shared_times(read.samples, file)
    return read


def choose_files(found: Sequence[Path], *, other_tables: Sequence[Path | str | None]) -> list[Path]:
    """Leave out the diary, the deployments, and the notes and pictures that lie among exports."""
    known = {Path(table).expanduser().resolve() for table in other_tables if table}
    rest = [file for file in found if file.resolve() not in known] or list(found)
    # If none looks right, reading them says why.
    chosen = [file for file in rest if _may_hold_readings(file)] or rest
    if passed_over := sorted(file.name for file in set(rest) - set(chosen)):
        log.warning("Passed over, as they hold no readings: %s.", ", ".join(passed_over))
    return chosen


def _may_hold_readings(file: Path) -> bool:
    if extension(file) in _ALWAYS_DATA:
        return True
    with open_bytes(file) as stream:
        head = stream.read(2**14).replace(b"\0", b"")
    wanted = Wanted({name: tidy.COLUMNS[name] for name in ("time", "pm25")})
    marked = head.startswith(b"?;m") or b"Device Serial" in head
    return marked or wanted.fit(find_header(head, wanted, file).cells)[0] > 0


def read_files(
    files: Sequence[Path], store: Path, *, hints: Hints, encoding: str, version: str, threads: int
) -> list[StoredFile]:
    """Read the files that `store` lacks. One error names all broken ones, after the rest are in.

    `version` stands for the reading code: what another version stored is read again.
    """
    store.mkdir(parents=True, exist_ok=True)
    entries = [
        store / f"{files_fingerprint([file])}-{version}-{encoding}.parquet" for file in files
    ]
    for stale in set(store.iterdir()) - set(entries):
        stale.unlink()
    known = [_stored_facts(entry, hints) for entry in entries]
    unread = known.count(None)
    log.info("Files to read: %d. Read before: %d.", unread, len(files) - unread)

    def facts_of(file: Path, entry: Path, facts: Facts | None) -> Facts | InputError:
        try:
            return facts or _read_into(entry, file, replace(hints, used={}), encoding)
        except InputError as error:
            return error

    with ThreadPoolExecutor(threads) as pool:
        reading = pool.map(facts_of, files, entries, known)
        outcomes = list(progress(reading, label="Reading", unit="files", total=len(files)))
    if broken := [str(outcome) for outcome in outcomes if isinstance(outcome, InputError)]:
        if len(files) > 1:
            broken.insert(
                0,
                f"{len(broken)} of {len(files)} monitor files cannot be read. Mend or remove them "
                "and run the same command; the others will not be read again.",
            )
        raise InputError("\n  ".join(broken))
    return list(map(StoredFile, files, _distinct_names(files), entries, outcomes))


def _read_into(entry: Path, file: Path, hints: Hints, encoding: str) -> Facts:
    read = read_monitor_file(file, hints=hints, encoding=encoding)
    notes = {"facts": json.dumps(asdict(read.facts)), "hints": json.dumps(hints.used)}
    partial = entry.with_suffix(".partial")
    read.samples.write_parquet(partial, metadata=notes, compression="lz4", row_group_size=2**16)
    partial.replace(entry)
    return read.facts


def _stored_facts(entry: Path, hints: Hints) -> Facts | None:
    """None also if the file needed a setting that has changed since."""
    if not entry.exists():
        return None
    notes = pl.read_parquet_metadata(entry)
    if any(getattr(hints, name) != value for name, value in json.loads(notes["hints"]).items()):
        return None
    return Facts(**json.loads(notes["facts"]))


def _distinct_names(files: Sequence[Path]) -> list[str]:
    """Files named alike, as in `p01/day1.csv` and `p02/day1.csv`, may be of different people."""
    stems = Counter(file.stem.casefold() for file in files)
    paths = [file.absolute() for file in files]
    root = os.path.commonpath([path.parent for path in paths])
    return [
        path.name if stems[path.stem.casefold()] == 1 else path.relative_to(root).as_posix()
        for path in paths
    ]


def _refuse_shared_times(samples: pl.DataFrame, file: Path) -> None:
    """A few repeats are flagged later. Many mean that the times have lost their precision."""
    readings = samples.select("participant", "time", "pm25_raw").drop_nulls("pm25_raw")
    if readings["time"].n_unique() == readings.height:
        return
    moments = readings.n_unique(["participant", "time"])
    if readings.n_unique() - moments > max(10, 0.2 * moments):
        raise InputError(
            f"In {file}, many different readings of one participant have the same time. If a "
            "spreadsheet dropped the seconds, use the original file. If they come from several "
            "monitors, give each its own `participant`."
        )
