import pytest
import yaml

from doings.errors import InputError
from doings.settings.definition import Settings
from doings.settings.loading import load_settings
from doings.settings.models import MODELS
from doings.settings.reference import generated_files, starter_yaml
from studies import ROOT

DEFAULTS = ROOT / "config/config.yaml"


def load(tmp_path, text, **overrides):
    (tmp_path / "doings.yaml").write_text(text)
    return load_settings(DEFAULTS, tmp_path / "doings.yaml", overrides=overrides)


@pytest.mark.parametrize("file", generated_files())
def test_generated_files_follow_the_definition(file):
    hint = "run `python -m doings.settings.reference`"
    assert (ROOT / file).read_text(encoding="utf-8") == generated_files()[file], hint


def test_written_defaults_are_the_defaults(tmp_path):
    assert load(tmp_path, starter_yaml()) == Settings()


def test_each_line_of_a_new_study_file_can_be_switched_on(tmp_path):
    assert len(starter_yaml().splitlines()) < 50
    text = starter_yaml().replace("\n# ", "\n")
    assert len(yaml.safe_load(text)) == 12
    assert load(tmp_path, text) == Settings()


def test_later_sources_win_and_sections_merge(tmp_path):
    text = "seed: 1\nmin_posts: 3\ncollect: {max_usd: 5, search: all}"
    settings = load(tmp_path, text, seed=2, collect={"max_usd": 7})
    assert (settings.seed, settings.min_posts) == (2, 3)
    assert (settings.collect.max_usd, settings.collect.search) == (7, "all")


def test_an_empty_section_keeps_its_defaults(tmp_path):
    assert load(tmp_path, "network:\ncolumns:\n") == Settings()


def test_the_papers_values_are_valid():
    settings = load_settings(DEFAULTS, ROOT / "config/paper.yaml", overrides={})
    assert settings.models == list(MODELS)
    assert (settings.history, settings.targets_per_user) == ("any", 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("post: a.csv", "Did you mean `posts`"),
        ("Min_Posts: 3", "Did you mean `min_posts`"),
        ("max_usd: 3", "Did you mean `collect.max_usd`"),
        ("collect: {search: all}", "`collect.max_usd` is required"),
        ("collect:", "`collect.max_usd` is required"),
        ("clustering: {steps: 6}", "`clustering` is gone"),
        ("k: 100", "8, 16, 32"),
        ("models: semantik", "choose `all` or some of semantic"),
        ("encoding: klingon", "name a text encoding"),
        ("users: u.csv", "`users` is set but `posts` is not"),
        ("posts:a.csv", "with a space after the colon"),
        ("posts: [a.csv", "not valid YAML"),
        ("seed: 1\nseed: 2", "`seed` twice"),
    ],
)
def test_mistakes_name_their_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


@pytest.mark.parametrize(
    "key",
    [
        *("yelp.min_reviews", "yelp.keywords", "yelp.max_words", "yelp.dropout"),
        *("yelp.learning_rate", "yelp.batch_size", "yelp.patience"),
        *("monitor.carry_seconds", "monitor.min_humidity", "monitor.min_pm25", "monitor.folds"),
    ],
)
def test_a_branchs_setting_that_became_a_constant_says_so(tmp_path, key):
    section, name = key.split(".")
    with pytest.raises(InputError, match=f"`{key}` is gone"):
        load(tmp_path, f"{section}: {{{name}: 5}}")
