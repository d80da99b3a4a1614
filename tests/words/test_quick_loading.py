"""The shortcuts by which a first run reads half a million lines agree with the general readers."""

import pytest

from gridwright.words import glossary, sources
from gridwright.words.parse import parse_list


@pytest.mark.parametrize("name", ["british", "classic"])
def test_a_list_that_ships(name):
    source = sources.open_source(name, None)
    general = parse_list(source.data, name, "en")
    assert sources._parsed(source, "en").scores == general.scores
    assert not (general.skipped or general.spellings)


def test_the_glossary():
    known = glossary.english()
    for row in range(0, len(known.keys), 101):
        reading, facts = glossary.reading_of(known.line(row), "en"), known.facts[row]
        assert known.keys[row] == glossary.keys_of_words(["".join(reading.words)])[0]
        assert (facts["words"], facts["is_obscure"]) == (len(reading.words), reading.is_obscure)
        assert (facts["roots"] >= 0).sum() == min(len(reading.roots), glossary.MOST_ROOTS)
        assert int(known.breaks[row]).bit_count() == len(reading.words) - 1
