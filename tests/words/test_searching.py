import itertools
import json
import random

import pytest

from gridwright import WordList
from gridwright.api.words import search_words
from gridwright.system import regexes

LIST = """pet name;90\nVietnam;80\nMt. Etna;70\nfire drill;60\nfireman;60\nwind up;55\nwindup toy;50
listen;70\nsilent;60\ntinsel;20\nlate;60\nlatex;70\nlates;90\nslate;50\nlute;40"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--hidden etna", "PETNAME;90"),
        ("--hidden etna,red --spaced", "PET NAME;90|FIRE DRILL;60"),
        ("--begins fire,wind", "FIREDRILL;60|WINDUP;55"),
        ("--ends etna --ends toy", "MTETNA;70|WINDUPTOY;50"),
        ("--anagram enlist --min-score 30", "LISTEN;70|SILENT;60"),
        ("--anagram tal..", "LATES;90|LATEX;70|SLATE;50"),
        ("--regex ^l.te$", "LATE;60|LUTE;40"),
        ("s* --regex t.$ --length 4-5", "SLATE;50"),
        ("--added .", "LATEX;70;LATE|SLATE;50;LATE|LATES;90;LATE"),
        ("--dropped x", "LATE;60;LATEX"),
        ("--changed a=u", "LUTE;40;LATE"),
        (
            "l* --by-length --limit 1",
            "# 4 letters|LATE;60|# 5 letters|LATES;90|# 6 letters|LISTEN;70",
        ),
    ],
)
def test_searches(cli, write, arguments, expected):
    code, out, _ = cli("words", "search", "-w", write("list.txt", LIST), *arguments.split())
    assert (code, out.splitlines()) == (0, expected.split("|"))


def test_the_default_list_knows_its_breaks(cli):
    words = json.loads(cli("words", "search", "--hidden", "etna", "--json").out)["words"]
    assert "pet name" in [word["spelling"] for word in words]
    assert not [word for word in words if word["word"] in ("VIETNAM", "ETNA")]


@pytest.mark.parametrize("change", [("", "."), (".", ""), (".", "."), ("A", "BC"), ("", "A.")])
def test_pairs_agree_with_brute_force(change):
    chance = random.Random(1)
    words = {"".join(chance.choices("ABC", k=chance.randint(1, 6))) for _ in range(200)}
    old, new = (
        ["".join(x) for x in itertools.product(*("ABC" if c == "." else c for c in side))]
        for side in change
    )
    expected = {
        (made, base)
        for base, before, after in itertools.product(words, old, new)
        for at in range(len(base) + 1)
        if base.startswith(before, at)
        and (made := base[:at] + after + base[at + len(before) :]) in words - {base}
    }
    found = search_words(WordList(words), change=change)
    assert sorted((made, base) for made, _, base in found) == sorted(expected) != []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "give a pattern"),
        ("--regex (", "not a regular expression"),
        ("--regex (.*)*(.*)*9", "was stopped"),
        ("--length 9-3", "a length such as"),
        ("--hidden a", "two letters"),
        ("--changed ab", "such as A=O"),
        ("--added a --dropped b", "choose one"),
        ("--anagram a*", "only letters"),
    ],
)
def test_refusals(cli, write, monkeypatch, arguments, cause):
    monkeypatch.setattr(regexes, "_SECONDS", 0.1)
    code, out, err = cli("words", "search", "-w", write("list.txt", "A" * 60), *arguments.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1) and cause in err
