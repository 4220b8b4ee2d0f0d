"""The `doings` command: a thin front for the packaged workflow."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from doings.settings.reference import starter_yaml
from doings.workflow.terminal import run_workflow

_RUN_HELP = """\
usage: doings run [TARGET...] [options]

Run the study that doings.yaml in this folder describes, or without any data the demo. Only what is
missing or out of date is done, so the same command finishes an interrupted run.

targets (by default the report, and with it all that the data allow):
  results/activities.parquet        the activities
  results/clusters/clusters.tsv     their named clusters
  results/acr.tsv                   how well they are predicted
  results/predictions/new.parquet   the predictions for `new_posts`
  yelp, micropem                    a side branch

options:
  --config KEY=VALUE ...    settings for this run alone
  --configfile FILE         further settings, such as the paper's
  --directory DIR           the study's folder
  --cores N                 by default all
  --dry-run                 list what would be done
  --workflow-profile slurm  submit the jobs to Slurm
  --verbose                 show all that Snakemake says

Every other option goes to Snakemake too. `snakemake --help` lists them."""


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        if {"-h", "--help"} & set(sys.argv):
            print(_RUN_HELP)
            return
        sys.exit(0 if run_workflow(sys.argv[2:]) else 1)
    parser = argparse.ArgumentParser(
        prog="doings", description="Learn what people do from what they write."
    )
    parser.add_argument("--version", action="version", version=f"doings {version('doings')}")
    commands = parser.add_subparsers(required=True)
    starter = commands.add_parser("init", help="start a study: write a commented doings.yaml")
    starter.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path())
    commands.add_parser("run", help="run the study in this folder")
    init(parser.parse_args().folder)


def init(folder: Path) -> None:
    path = folder / "doings.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_yaml())
    except OSError as error:
        sys.exit(f"Error: did not write {path}: {error.strerror}.")
    print(f"Wrote {path}. Set `posts` in it, then call `doings run` in that folder.")
