"""Running the real workflow in a scratch folder."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import yaml

from doings.io.tsv import read_tsv

ROOT = Path(__file__).parent.parent


@dataclass
class Study:
    folder: Path

    def configure(self, **settings):
        (self.folder / "doings.yaml").write_text(yaml.safe_dump(settings))
        return self

    def command(self, *arguments):
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile"]
        return [*snakemake, "--directory", self.folder, "--cores", "2", "--nocolor", *arguments]

    def run(self, *arguments, succeeds=True, env=None):
        """Run Snakemake and return all that it printed."""
        done = subprocess.run(
            self.command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env
        )
        printed = done.stdout.decode()
        assert (done.returncode == 0) == succeeds, printed
        assert "Traceback" not in printed, printed
        return printed

    def fails(self, *arguments, env=None):
        return self.run(*arguments, succeeds=False, env=env)

    def planned(self, *arguments, env=None):
        """The rules that a run would execute."""
        printed = self.run(*arguments, "--dry-run", env=env)
        return set(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", printed, re.MULTILINE))

    def table(self, name):
        path = self.folder / "results" / name
        return read_tsv(path) if path.suffix == ".tsv" else pl.read_parquet(path)
