"""The manual's commands, settings, code and links all work."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from doings.settings.definition import Settings
from studies import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Installing, testing and benchmarking have checks of their own, or are this one.
ELSEWHERE = (
    "pip ",
    "conda ",
    "export ",
    "cd ",
    "tests/",
    "./run pytest",
    "./run python bench",
    "./run pip ",
)
# Other tests run these for real, on data that the shared study lacks.
ONLY_PLANNED = {"yelp.md": "", "micropem.md": "", "collection.md": "collect: {max_usd: 1}"}


def blocks(language):
    pattern = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [(page.name, block) for page in PAGES for block in pattern.findall(page.read_text())]


def commands(pages):
    lines = [(page, line) for page, block in blocks("sh") for line in block.splitlines()]
    return [
        (page, shlex.split(line, comments=True))
        for page, line in lines
        if pages(page) and not line.startswith(ELSEWHERE) and "slurm" not in line
    ]


def call(words, folder):
    """As in a checkout, but with the study elsewhere."""
    if words[:2] == ["./run", "snakemake"]:
        words = ["snakemake", "--snakefile", ROOT / "Snakefile", *words[2:]]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [word for word in words if word != "./run"],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, (words, done.stderr)


@pytest.mark.workflow
def test_the_commands_and_the_code_run(copy):
    shutil.copy(copy.folder / "new.csv", copy.folder / "second_wave.csv")
    for _, words in commands(lambda page: page not in ONLY_PLANNED):
        call([copy.folder if word == "STUDY" else word for word in words], copy.folder)
    assert (copy.folder / "my-study/doings.yaml").exists()
    for page, code in blocks("python"):
        if page not in {"architecture.md", "inputs.md"}:  # a Snakefile, and a part of a file
            call(["python", "-c", code], copy.folder)


@pytest.mark.workflow
@pytest.mark.parametrize(("page", "words"), commands(lambda page: page in ONLY_PLANNED))
def test_the_commands_of_the_branches_are_planned(page, words, tmp_path):
    (tmp_path / "doings.yaml").write_text(ONLY_PLANNED[page])
    call([*words, "--dry-run"], tmp_path)


@pytest.mark.parametrize(("page", "text"), blocks("yaml"))
def test_the_settings_are_valid(page, text):
    shown = yaml.safe_load(text)
    assert Settings.model_validate(shown).model_fields_set == set(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", title.replace(" ", "-")) for title in titles]


def test_the_rule_graph_names_real_rules():
    rules = "".join(file.read_text() for file in (ROOT / "rules").glob("*.smk"))
    ((_, graph),) = blocks("mermaid")
    assert set(re.findall(r"\w+_\w+", graph)) <= set(re.findall(r"(\w+):\n +\"\"\"", rules))
