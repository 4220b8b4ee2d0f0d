import pytest

from doings.errors import InputError
from doings.measure.values.lexicon import BUNDLED, read_lexicon


@pytest.mark.parametrize(
    "text",
    [
        "mother, FAMILY\nhard work, WORK-ETHIC\n",
        "\ufeffMother;family\r\n\r\n;\r\nhard work ; Work-Ethic;\r\nｍother;FAMILY.",
        '# my lexicon\n"hard work"\tWORK-ETHIC\nmother\tFAMILY\n',
        "# term, value\n# one, two\n# three, four\nmother|FAMILY\nhard work|WORK-ETHIC\n",
        "mother，FAMILY\nhard work, WORK-ETHIC\n",
        "word,value,note\nmother,FAMILY,new\nhard work,WORK-ETHIC",
        "Values, second draft\n\nCategory,Note,Word\nFAMILY,,mother\nWORK-ETHIC,new,hard work\n",
    ],
)
def test_a_lexicon_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "lexicon.txt").write_bytes(text.encode())
    rows = read_lexicon(tmp_path / "lexicon.txt").rows()
    assert rows == [("mother", "FAMILY"), ("hard work", "WORK-ETHIC")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "no entries"),
        ("mother, FAMILY\nfather\n", "Line 2"),
        ('son, FAMILY\n"mother, FAMILY\nfather", FAMILY\n', "Line 2"),
        ("mother, father, FAMILY\n", "Line 1"),
        ("FAMILY, mother\nFAMILY, father\nFAMILY, son\n", "swapped"),
    ],
)
def test_a_bad_lexicon_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "lexicon.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_lexicon(tmp_path / "lexicon.txt")


def test_the_bundled_lexicon_has_the_values_that_the_paper_shows():
    assert {"FAMILY", "NATURE", "WORK-ETHIC", "RELIGION"} < set(read_lexicon(BUNDLED)["value"])
