import json

import pytest

from gridwright import Options, WordList, analyse, parse_grid, review, solve, suggest
from gridwright.editor.desk import Desk
from gridwright.editor.document import Settings

UNFIT = """FUCK SHITTY KIKES RETARDED WANKER ASSHOLE EATSHIT SONOFABITCH DOGPEE REVERSECOWGIRL
    USEDCONDOM ETHNICCLEANSING POLPOT FART ENEMA SEXSHOP LAPDANCE SEVEREDHEAD"""
MATURE = "SEXY OPIUM DODRUGS FREEBASE VODKA CASINO UZI MURDER"
INNOCENT = """FLAMERETARDANT SCUNTHORPE MOBYDICK ASSESS SPICE RACCOON THERAPIST SHIITAKE CLASSACT
    NIGERIA SALTWATER DICKVANDYKE HONKYTONK PUSSYCAT SUMMACUMLAUDE GRAPE ESSEX WORKOFART ROOTBEER
    KILLERWHALE SHOOTINGSTAR METHOD LESBIAN"""


def among(words, entries):
    return [entry for entry in entries.split() if entry in words]


@pytest.mark.parametrize("name", ["default", "british", "classic"])
def test_the_general_audience_is_a_family_newspaper(name):
    words = WordList.load(name)
    assert words.audience == "general" and among(words, UNFIT) == []
    assert among(words, MATURE) == MATURE.split()


def test_innocent_lookalikes_stay(default_words):
    assert among(default_words, INNOCENT) == INNOCENT.split()


def test_any_lifts_the_filter():
    assert len(among(WordList.load(audience="any"), "ASSHOLE FART LAPDANCE")) == 3


def test_children_get_words_that_they_may_know():
    words = WordList.load(audience="children")
    assert among(words, f"{UNFIT} {MATURE} ERE ETUI ESAI OLEO") == []
    assert min(words[x] for x in ("DOG", "IGLOO", "ICECREAM", "OHIO")) >= 50 > words["SERENE"]


def test_the_easy_style_leaves_out_mature_subjects_but_not_the_users(default_words, write):
    grid, easy = parse_grid("OPI.M"), Options(style="easy", min_score=0)
    assert solve(grid, default_words).rows == ["OPIUM"]
    assert not solve(grid, default_words, easy).filled and analyse(grid, default_words, easy).dead
    assert "OPIUM" not in [x.word for x in suggest(grid, "1A", default_words, easy)]
    own = WordList.load("default", write("mine.txt", "OPIUM;50"))
    for words in (own, default_words.rescored({"OPIUM": 50})):
        assert solve(grid, words, easy).rows == ["OPIUM"]


def test_what_the_user_types_or_lists_stays(cli, write):
    assert cli("fill", "-", "--min-score", 0, stdin="ASSH.LE").code == 1
    assert cli("fill", "-", "--audience", "any", stdin="ASSH.LE").out == "ASSHOLE\n"
    assert cli("fill", "-", "--include", "asshole", stdin=".......").out == "ASSHOLE\n"
    assert cli("fill", "-", "--first", stdin="ASSHOLE#...").out.startswith("ASSHOLE#")
    cli("words", "add", "vodka")
    assert cli("fill", "-", "--audience", "children", stdin="VODK.").out == "VODKA\n"


def test_review_reports_what_does_not_suit(cli):
    grid = "FART#VODKA#ETUI#SHITSANDWICHES#HOUSE#TABLE#CHAIR#WINDOW#GARDEN"

    def reported(audience):
        found = review(parse_grid(grid), WordList.load(audience=audience)).findings
        return [list(x.entries) for x in found if x.kind == "unsuitable entry"]

    assert reported("general") == [["1A", "4A"]] and reported("any") == []
    assert reported("children") == [["1A", "4A"], ["2A"], ["3A"]]
    found = json.loads(cli("review", "-", "--audience", "children", "--json", stdin=grid).out)
    assert "2A VODKA does not suit children" in str(found["findings"])


def test_the_editor_has_the_setting(tmp_path):
    desk = Desk(tmp_path)
    assert "VODKA" in desk.usual_words(Settings())
    assert "VODKA" not in desk.usual_words(Settings(audience="children"))
