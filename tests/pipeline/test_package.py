import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from doings.demo.people import generate
from studies import ROOT

pytestmark = pytest.mark.workflow


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_the_wheel_runs_the_main_job_from_an_empty_folder(study, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT)
    there = {"cwd": study.folder, "env": os.environ | {"PYTHONPATH": str(site)}}
    doings = site / "bin/doings"
    assert call(doings, "--version", **there) == f"doings {version('doings')}\n"

    call(doings, "init", ".", **there)
    settings = study.folder / "doings.yaml"
    with settings.open("a") as file:
        file.write("posts: posts.csv\nmodels: repeat\nmin_posts: 5\n")
    assert subprocess.run([doings, "init"], **there).returncode == 1
    assert "posts: posts.csv" in settings.read_text()

    generate(users=80, posts_per_user=16, seed=4)[0].write_csv(study.folder / "posts.csv")
    printed = call(doings, "run", "results/acr.tsv", "--cores", "1", **there)
    assert "Average comparison rank" in printed
    assert study.table("acr.tsv")["acr"].item() < 50
    assert str(site) in call(doings, "run", "--dry-run", "--quiet", "reason", **there)


def test_the_workflow_is_a_module(study):
    manual = (ROOT / "docs/architecture.md").read_text()
    snakefile = manual.split("## As a Snakemake module")[1].split("```python\n")[1].split("```")[0]
    (study.folder / "Snakefile").write_text(snakefile)
    generate(users=40, posts_per_user=5, seed=5)[0].write_csv(study.folder / "posts.csv")
    call(sys.executable, "-m", "snakemake", "--cores", "1", cwd=study.folder)
    rows = int((study.folder / "lines.txt").read_text().split()[0])
    assert rows == len(study.table("clusters/clusters.tsv")) + 1
