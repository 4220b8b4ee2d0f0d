"""What every script starts from: its rule's files and settings, a thread limit and a log.

Import it first. Libraries read their thread limits when they are imported.
"""

import logging
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any

from doings.errors import InputError
from doings.workflow.terminal import FINDINGS, PROBLEMS, TERMINAL

# Snakemake defines this name in the script that it runs.
_rule = sys.modules["__main__"].snakemake

input: Any = _rule.input
output: Any = _rule.output
params: Any = _rule.params
wildcards: Any = _rule.wildcards
threads: int = _rule.threads
settings: Any = SimpleNamespace(**_rule.params.settings)


def write(**tables: Any) -> None:
    """Write each frame, or iterator of frames, to the output of its name: TSV or Parquet."""
    # Polars must not be imported before the thread limit is set.
    from doings.io.parquet import write_parts
    from doings.io.tsv import write_tsv

    for name, table in tables.items():
        if output[name].endswith(".tsv"):
            write_tsv(table, output[name])
        elif isinstance(table, Iterator):
            write_parts(table, output[name])
        else:
            table.write_parquet(output[name])


def encoder() -> Any:
    from doings.encoding.encoder import load_encoder

    return load_encoder(input.encoder, threads=threads)


def shard_of_posts() -> Path:
    return Path(input.posts, f"part-{wildcards.shard}.parquet")


def conclude(text: str, *, alone: bool = False) -> None:
    """Have this printed at the end of a successful run, `alone` or after what other jobs found."""
    log.info(text)
    with FINDINGS.open("w" if alone else "a", encoding="utf-8") as findings:
        print(text, file=findings)


def protect_study() -> None:
    """Mark the results as a real study's, if they are, so that the demo will not replace them."""
    if settings.dataset == "study":
        Path("results/.study").touch()


def _limit_threads() -> None:
    for name in ("POLARS_MAX_THREADS", "TF_NUM_INTEROP_THREADS", "RAYON_NUM_THREADS"):
        os.environ[name] = str(threads)
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # every job would announce it


def _start_log() -> None:
    """The library's INFO lines go to the log; its warnings also reach the terminal."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    file = logging.FileHandler(_rule.log[0], encoding="utf-8")
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger = logging.getLogger("doings")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.handlers = [terminal, file]


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if not isinstance(error, InputError):
        sys.__excepthook__(kind, error, trace)
        return
    # The workflow prints this last. Only `doings run` is sure to, since a module has no such hook.
    log.log(logging.INFO if os.environ.get(TERMINAL) else logging.ERROR, "Error: %s", error)
    with PROBLEMS.open("a", encoding="utf-8") as problems:
        print(f"Error: {error}", file=problems)


_limit_threads()
_start_log()
log = logging.getLogger("doings")
sys.excepthook = _report
