"""The list that a fill uses suits the puzzle's language and its rules."""

import json
from dataclasses import replace

import pytest

import gridwright
from gridwright import InputError, Options, Rules, WordList, parse_grid
from gridwright.editor.desk import Desk
from gridwright.editor.document import Settings

RING = "CAT\n.#.\n..."
GREY = "GR[AE]Y"


@pytest.mark.parametrize(
    "command",
    [
        "fill grid.txt",
        "fill grid.txt -w british -w classic",
        "fill grid.txt -w personal",
        "fill grid.txt --count 2",
        "build --theme Stuhl --rules mini",
        "pattern --size 5",
        "arrowword 11x13",
        "suggest grid.txt 3A",
        "enumerate grid.txt --count",
        "enumerate grid.txt --count --checkpoint new.json",
        "bench grid.txt",
    ],
)
def test_a_command_does_not_fill_a_german_grid_in_english(cli, write, command):
    write("grid.txt", RING)
    cli("words", "add", "Stuhl", "--language", "de")
    code, out, err = cli(*command.split(), "--language", "de")
    assert (code, out) == (2, "")
    assert "needs a German word list" in err and "add it with -w" in err


@pytest.mark.parametrize(
    "call",
    [
        lambda grid, words: gridwright.solve(grid, words),
        lambda grid, words: gridwright.fill_puzzle(grid, words.rescored({"Stuhl": 90})),
        lambda grid, words: gridwright.analyse(grid, words),
        lambda grid, words: gridwright.suggest(grid, "3A", words),
        lambda grid, words: gridwright.enumerate_fills(grid, words),
        lambda grid, words: gridwright.build(["Stuhl"], words),
        lambda grid, words: gridwright.make_pattern("mini", words=words),
        lambda grid, words: gridwright.arrowword((7, 7), words),
    ],
)
def test_the_library_does_not_fill_a_polish_grid_in_english(call):
    with pytest.raises(InputError, match="needs a Polish word list"):
        call(parse_grid(RING), WordList.load(language="pl"))


@pytest.mark.parametrize(
    "command",
    [
        "convert grid.txt grid.ipuz",
        "check grid.txt --rules none",
        "review grid.txt",
        "criss-cross words.txt --first",
        "fill grid.txt -w words.txt -w default",
        "clue fill grid.txt --cryptic",
    ],
)
def test_other_work_in_german_goes_on(cli, write, command):
    write("grid.txt", "TOR\nA#A\nGUT")
    write("words.txt", "Tor\nTag\nRat\nGut")
    cli("clue", "add", write("clues.csv", "answer,clue\nTOR,Treffer"), "--language", "de")
    assert cli(*command.split(), "--language", "de").code == 0


@pytest.mark.parametrize("command", ["fill {} --first", "suggest {} 3A", "enumerate {} --count"])
def test_a_file_that_is_in_german_is_filled_in_english_only_on_request(cli, write, command):
    cli("convert", write("grid.txt", "CAT\nO#E\nW.N"), "grid.ipuz", "--language", "de")
    arguments = command.format("grid.ipuz").split()
    code, _, err = cli(*arguments)
    assert code == 2 and "is in German" in err and "set --language to de" in err
    assert cli(*arguments, "-w", "default").code == 0


def test_the_library_fills_a_german_puzzle_in_english_only_on_request():
    puzzle = gridwright.Puzzle(parse_grid(GREY), details={"language": "de-AT"})
    with pytest.raises(InputError, match="is in German"):
        gridwright.fill_puzzle(puzzle)
    assert gridwright.fill_puzzle(puzzle, WordList.load()).filled


def test_a_german_checkpoint_that_began_with_the_english_list_resumes(tmp_path, monkeypatch):
    grid, words, path = parse_grid(GREY), WordList.load(language="de"), tmp_path / "search.json"
    with monkeypatch.context() as patch:
        patch.setattr("gridwright.fill.request.check_can_fill", lambda words: None)
        gridwright.enumerate_fills(grid, words, checkpoint=path)
    assert gridwright.enumerate_fills(grid, words, checkpoint=path).count == 2


def test_an_english_list_of_the_users_is_pointed_out(write):
    path = write("mine.txt", "\n".join(word for word, _ in WordList.load().search("B????", 60)))
    assert "look English, though the language is German" in str(
        WordList.load(path, language="de").warnings()
    )
    assert WordList.load(path).warnings() == []
    assert WordList.load(write("few.txt", "Hand\nBall"), language="de").warnings() == []


@pytest.mark.parametrize(
    ("flags", "answer"),
    [
        ("", "GRAY"),
        ("--rules british", "GREY"),
        ("--rules british --checking any", "GREY"),
        ("--rules british -w default", "GRAY"),
        ("--rules british -w personal", "GREY"),
        ("--rules british --rescale default", "GREY"),
        ("--rules none", "GRAY"),
    ],
)
def test_british_rules_bring_the_british_list(cli, write, flags, answer):
    write("british", "GRAY;99")  # A file of that name is used only if it is named.
    write("grid.txt", "GR[AE]Y\n.##.\n.##.\n....")
    outcome = cli("fill", "grid.txt", "--good-score", 51, "--time-limit", 0.3, *flags.split())
    assert outcome.out.split()[0] == answer


def test_british_rules_go_under_the_personal_list_unless_it_names_others(cli, write):
    write("grid.txt", "COLOR\n.###.\n.###.\n.###.\n.....")

    def checked(*flags):
        outcome = cli("check", "grid.txt", "--json", *flags)
        return json.loads(outcome.out)["statistics"]["mean_score"], outcome.err

    cli("words", "add", "qwixel")
    score, said = checked("--rules", "british")
    assert score == WordList.load("british")["COLOR"] < checked()[0] and "over british" in said
    cli("words", "use", write("mine.txt", "ZORB"), "default")
    assert checked("--rules", "british")[0] == score
    cli("words", "use", "classic")
    assert checked("--rules", "british")[0] == WordList.load("classic")["COLOR"] != score


@pytest.mark.parametrize("command", ["build --first", "pattern"])
@pytest.mark.parametrize("rules", ["british", "barred"])
def test_commands_that_design_use_the_british_list(cli, command, rules):
    cli("words", "add", "qwixel")
    assert "over british" in cli(*command.split(), "--rules", rules, "--size", 5).err


@pytest.mark.parametrize(
    ("rules", "answer"),
    [
        (None, "GRAY"),
        ("themed", "GRAY"),
        ("british", "GREY"),
        ("barred", "GREY"),
        (replace(Rules.preset("british"), size=(13, 13)), "GREY"),
    ],
)
def test_the_library_chooses_its_list_by_the_rules(rules, answer):
    options = Options(rules=rules, style="plain")
    assert gridwright.solve(parse_grid(GREY), options=options).rows == [answer]
    assert gridwright.solve(parse_grid(GREY), WordList.load(), options).rows == ["GRAY"]


def test_the_editor_chooses_its_list_by_the_kind_and_the_language(tmp_path, write):
    def words(desk, **settings):
        return desk.usual_words(Settings(**settings))

    desk, british = Desk(tmp_path), WordList.load("british")["COLOR"]
    assert words(desk, rules="british")["COLOR"] == british < words(desk)["COLOR"]
    assert words(desk, rules="british", lists=("default",))["COLOR"] > british
    german = Desk(tmp_path, (str(write("deutsch.txt", "Tisch")),), "de")
    assert list(words(german, language="de")) == ["TISCH"]
    assert words(german, language="en")["COLOR"] > british
