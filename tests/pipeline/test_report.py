import hashlib
import re
import runpy
import shutil

import polars as pl
import pytest
from playwright.sync_api import sync_playwright

from doings.demo.people import generate
from doings.funnel import account
from doings.report.findings import findings
from doings.report.page import render
from doings.report.results import Results
from doings.settings import models
from pipeline.sample import MARKUP, RARE
from studies import ROOT

pytestmark = pytest.mark.workflow


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, built):
    """The open report. Any console message, error, dialog or request fails the test."""
    page, noise = browser.new_page(), []
    for event in ("console", "pageerror", "dialog", "request"):
        page.on(event, lambda happening: noise.append(getattr(happening, "url", happening)))
    url = (built.folder / "results/report.html").as_uri()
    page.goto(url)
    yield page
    assert [each for each in noise if not str(each).startswith("data:")] == [url]


def test_the_page_opens_with_the_finding(page, built):
    score = built.table("acr.tsv").filter(task="all", model="semantic")["acr"].item()
    opening = page.inner_text(".findings")
    assert f"comparison rank of {score:.1f}" in opening
    assert "points better than chance" in opening
    assert "Skipped: top50" in opening
    assert not page.locator(".demo").count()
    sections = page.eval_on_selector_all("section", "all => all.map(each => each.id)")
    assert sections == ["funnel", "clusters", "prediction", "values", "groups", "methods"]
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 5


def test_search_narrows_the_map_and_the_list(page, built):
    clusters = built.table("clusters/clusters.tsv")
    word = clusters["name"][0].split()[-1]
    about = pl.any_horizontal(pl.col("name", "examples").str.contains(word, literal=True))
    expected = len(clusters.filter(about))
    page.fill("#search", word.upper())
    assert 0 < expected < 32
    assert page.inner_text("#found") == f"{expected} of 32 clusters"
    assert page.locator("#cluster-list tbody tr:visible").count() == expected
    assert page.locator("#map circle:not(.unmatched)").count() == expected


def test_pointing_at_a_cluster_describes_it(page, built):
    dot = page.locator("#map circle").last
    dot.hover(force=True)
    row = built.table("clusters/clusters.tsv").row(
        int(dot.get_attribute("data-cluster")), named=True
    )
    assert page.inner_text("#detail h3") == row["name"]
    nearest = page.locator("#detail [data-part=nearest] li").all_inner_texts()
    assert nearest == row["nearest_names"].split(" | ")
    assert page.locator("#map .near").count() == len(nearest)


def test_markup_in_a_phrase_is_shown_as_text(page):
    page.fill("#search", "onerror")
    assert MARKUP[:-4] in page.inner_text("#detail")
    assert not page.locator("#clusters img:not([src^='data:'])").count()


def test_shareable_files_name_nobody(built):
    results = built.folder / "results"
    files = [results / "report.html", *results.rglob("*.tsv"), *results.rglob("*.svg")]
    profile = built.table("corpus/users.parquet")["profile"].drop_nulls()[0]
    secrets = ["demo000", "handle77", RARE.split()[-1], profile, str(built.folder), "posts.csv"]
    for file in files:
        assert not [secret for secret in secrets if secret in file.read_text()], file


def test_a_methods_section_gets_checksums_and_figures(built):
    digest = hashlib.sha256((built.folder / "posts.csv").read_bytes()).hexdigest()
    assert digest in (built.folder / "results/report.html").read_text()
    assert (built.folder / "results/figures/acr.pdf").read_bytes().startswith(b"%PDF")


def test_a_study_too_small_to_predict_still_gets_its_report(study):
    posts, _ = generate(users=100, posts_per_user=4, seed=3)
    posts.select(Author="user_id", Text="text").head(500).write_csv(study.folder / "posts.csv")
    study.configure(posts="posts.csv", history="any")
    assert "clusters can still be built" in study.fails("results/acr.tsv")
    study.run()
    page = (study.folder / "results/report.html").read_text()
    assert "Skipped: prediction" in page
    assert f"Map of the {len(study.table('clusters/clusters.tsv'))} clusters" in page
    assert 'id="prediction"' not in page


def test_the_demo_is_announced_first():
    results = Results({"funnel": account("corpus", "posts", {"kept": 1})})
    body = render(results, {}, settings={}, demo=True).split("<body>")[1]
    assert body.lstrip().startswith('<p class="demo"><strong>Demo data.')


@pytest.mark.parametrize(
    ("low", "high", "history", "words"),
    [
        (40, 48, "earlier", "6.0 points better than chance"),
        (40, 48, "any", "not a forecast"),
        (44, 52, "earlier", "cannot be told from chance"),
        (51, 55, "earlier", "worse than chance"),
    ],
)
def test_the_finding_claims_no_more_than_the_interval(low, high, history, words):
    row = {"task": "all", "users": 50, "history": history, "ci_low": low, "ci_high": high}
    luckier = row | {"model": "repeat", "acr": 1.0}
    acr = pl.DataFrame([luckier, row | {"model": "semantic", "acr": (low + high) / 2}])
    assert words in dict(findings(Results({"acr": acr})))["Prediction"]


def test_a_mixed_cluster_is_no_finding():
    clusters = pl.DataFrame(
        [(0, "mixed: win", 90, 300, 0.1, True, 0.2), (1, "swim", 20, 100, 0.9, False, 0.8)],
        ["cluster", "name", "users", "activities", "coverage", "mixed", "stability"],
        orient="row",
    ).with_columns(phrases=1)
    results = Results({"clusters": clusters, "funnel": account("corpus", "posts", {"kept": 1})})
    said = dict(findings(results))["What people do"]
    assert "win" not in said
    assert all(part in said for part in ("is “swim” (20 people", "75% of the", "1 of the 2 recur"))


def test_every_setting_that_names_files_is_withheld():
    rules = "".join(file.read_text() for file in (ROOT / "rules").glob("*.smk"))
    read = "".join(re.findall(r"(?:files=|user_files)\([^)]*\)", rules))
    withheld = rules.split("FILE_SETTINGS = (")[1].split("\n)")[0]
    assert set(re.findall(r'"[\w.]+"', read)) == set(re.findall(r'"[\w.]+"', withheld))


def test_a_model_that_is_added_gets_its_curve(monkeypatch):
    monkeypatch.setattr(models, "MODELS", (*models.MODELS, "mine"))
    draw_all = runpy.run_path(ROOT / "src/doings/report/charts.py")["draw_all"]
    accuracy = pl.DataFrame({"task": "all", "model": "mine", "k_eval": [1, 2], "accuracy": [3, 5]})
    figure = dict(draw_all(Results({"accuracy": accuracy})))["per_class_accuracy"]
    assert "mine" in figure.axes[0].get_legend_handles_labels()[1]
