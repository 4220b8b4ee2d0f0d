"""The `doings` command: a thin front for the packaged workflow."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

from doings.location import SNAKEFILE
from doings.settings.reference import as_yaml


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        run(sys.argv[2:])
    parser = argparse.ArgumentParser(
        prog="doings", description="Learn what people do from what they write."
    )
    parser.add_argument("--version", action="version", version=f"doings {version('doings')}")
    commands = parser.add_subparsers(required=True)
    starter = commands.add_parser("init", help="start a study: write a commented doings.yaml")
    starter.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path())
    commands.add_parser("run", help="run the study in this folder: [TARGET...] [Snakemake flags]")
    init(parser.parse_args().folder)


def init(folder: Path) -> None:
    path = folder / "doings.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(as_yaml(commented_out=True))
    except OSError as error:
        sys.exit(f"Error: did not write {path}: {error.strerror}.")
    print(f"Wrote {path}. Set `posts` in it, then call `doings run` in that folder.")


def run(arguments: list[str]) -> None:
    """Become Snakemake, without its account of each job. A later flag overrides the first."""
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE]
    os.execv(sys.executable, [*snakemake, "--quiet", "rules", "host", "--cores", "all", *arguments])
