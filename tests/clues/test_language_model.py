"""Clues and vocabulary from a language model, for which a server of our own stands in."""

import csv
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from stand_in import CREDIT, Raw, answers_in
from support import grid_of, started, wait_until

from gridwright import Clue, InputError, LanguageModel, Puzzle, draft_clues, read_puzzle
from gridwright.api.criss_crossing import read_vocabulary
from gridwright.api.words import words_with_clues
from gridwright.clues.llm.replies import clues_in, words_in_reply

GERMAN = "KATZE/A####/F####/F####/E####/E####"
KEY = "sk-a-secret-key"


@pytest.fixture
def draft(stand_in):
    def drafted(puzzle=GERMAN, language="de", url=stand_in.url, **more):
        puzzle = grid_of(puzzle) if isinstance(puzzle, str) else puzzle
        return draft_clues(puzzle, language=language, llm=LanguageModel(url), **more)

    return drafted


@pytest.fixture
def fill(cli, write, stand_in):
    """Runs `clue fill` on two German words."""
    write("de.txt", GERMAN.replace("/", "\n"))

    def run(*more, url=stand_in.url):
        return cli("clue", "fill", "de.txt", "--language", "de", "--llm", url, *more)

    return run


def texts(puzzle):
    return {name: clue.text for name, clue in puzzle.clues.items() if clue.text}


def test_the_model_clues_only_what_is_left(cli, write, stand_in, draft):
    cli("clue", "add", write("mine.csv", "answer,clue\nKATZE,Mäusejägerin\n"), "--language", "de")
    made = draft(difficulty="hard", audience="children")
    assert texts(made.puzzle) == {"1A": "Mäusejägerin", "1D": "Hint no. 101"}
    assert made.puzzle.clues["1D"].source == CREDIT and not made.warnings
    (question,) = stand_in.questions
    assert answers_in(question) == ["KAFFEE"]
    assert all(x in question for x in ("German", "Make them hard", "children"))
    draft(made.puzzle)
    assert len(stand_in.questions) == 1


def test_a_failure_keeps_the_earlier_batches(stand_in, draft):
    stand_in.replies = [stand_in.sound_reply, Raw(429)]
    made = draft("/####/".join(f"QUX{letter}" for letter in "ABCDEFGHIJKLMN"))
    assert (len(made.drafted), len(made.left), len(made.warnings)) == (12, 2, 1)


@pytest.mark.parametrize(
    "reply",
    [
        '{"LAVA": "Hot flow"}',
        'Sure! [1]\n```json\n{"LAVA": ["hot flow."]}\n```',
        '<think>{"LAVA": "No"}</think>{"clues": {"LAVA": "Hot flow (4)"}}',
        'Perhaps {"LAVA": "No"}</think>[{"answer": "LAVA", "clue": "Hot flow"}]',
        '{"LAVA": "Hot flow", "ASH": "Cut o',
        "Here you are:\n1. **LAVA**: Hot flow",
    ],
)
def test_replies_are_read_tolerantly(reply):
    assert [clue for word, clue in clues_in(reply) if word == "LAVA"] == ["Hot flow"]


@pytest.mark.parametrize("unit", ["[", '{"a":', '"', "<think>", "a - ", "9", "[9"])
def test_a_reply_that_goes_round_in_circles_is_harmless(unit):
    assert "LAVA" not in dict(clues_in(unit * 100_000)) and not words_in_reply(unit * 100_000)


@pytest.mark.parametrize(
    ("clue", "fault"),
    [
        ("Eine Katze", "contains the answer"),
        ("Trinkt keinen Kaffee", "gives away KAFFEE"),
        ("Heißes Getränk!", "is already in use"),
        ("<b>Tier</b>", "has stray spaces or symbols"),
        ("Sehr " * 20, "is longer than"),
        ("Sorry, I can't do that", "says nothing"),
    ],
)
def test_a_refused_clue_is_asked_for_once_more(stand_in, draft, clue, fault):
    puzzle = Puzzle(grid_of(GERMAN), {"1D": Clue("Heißes Getränk")})
    stand_in.replies = [{"KATZE": clue}, {"Katze": "Haustier"}, *[{"KATZE": clue}] * 2]
    assert draft(puzzle).puzzle.clues["1A"].text == "Haustier"
    assert fault in stand_in.questions[1]
    made = draft(puzzle)
    assert list(made.left) == ["1A"] and "passed the checks" in made.warnings[0]
    assert len(stand_in.questions) == 4


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(401, f'{{"error": "Wrong key {KEY}"}}'), "$GRIDWRIGHT_LLM_KEY"),
        (Raw(404), "check --llm URL and --llm-model"),
        (Raw(429), "rate limit"),
        (Raw(500, KEY), "status 500"),
        (Raw(307), "status 307"),
        (Raw(200, "<html>"), "protocol"),
        (Raw(200, '{"choices": [{"message": {"refusal": "No"}}]}'), "refused"),
        ("I would rather not.", "other than clues"),
        ({"KAFFEE": f"Key {KEY}"}, "passed the checks"),
        ("x" * 2_000_000, "far too long"),
        ("slow", "within 0.5 s"),
        ("dead", "cannot be reached"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_gets_one_line_and_loses_nothing(cli, write, stand_in, monkeypatch, reply, cause):
    monkeypatch.setenv("GRIDWRIGHT_LLM_KEY", KEY)
    stand_in.replies, url = [reply] * 2, stand_in.url
    write("words.txt", "word: clue\nKatze: Haustier\nKaffee\n")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if reply == "dead":
            url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        elif reply == "slow":
            monkeypatch.setenv("GRIDWRIGHT_LLM_TIMEOUT", "0.5")
            stand_in.is_awake.clear()
        url = url.replace("//", "//me:a-secret-password@") + "?token=a-secret-token"
        outcome = cli("criss-cross", "words.txt", "--language=de", "--llm", url, "-o", "out.ipuz")
    (line,) = (x for x in outcome.err.splitlines() if "language model" in x)
    assert outcome.code == 0 and line.startswith("warning: ") and cause in line
    assert "KAFFEE" in outcome.err.partition("there is no clue for")[2]
    assert list(texts(read_puzzle("out.ipuz")).values()) == ["Haustier"]
    assert "secret" not in outcome.out + outcome.err + Path("out.ipuz").read_text("utf-8")


def test_only_our_own_key_is_sent(stand_in, draft, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Own: private\nAuthorization: private")
    draft()
    draft(url=(with_password := stand_in.url.replace("//", "//me:pw@")))
    monkeypatch.setenv("GRIDWRIGHT_LLM_KEY", KEY)
    draft()
    assert "private" not in "".join(f"{x}{y}{z}" for x, y, z in stand_in.requests)
    sent = [headers["Authorization"] for _, headers, _ in stand_in.requests[1::2]]
    assert sent == [None, "Basic bWU6cHc=", f"Bearer {KEY}"]
    assert "pw" not in repr(LanguageModel(with_password))


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_url_may_have_its_version(stand_in, draft, path):
    draft(url=stand_in.url + path)
    assert [x[0] for x in stand_in.requests] == ["/v1/models", "/v1/chat/completions"]
    assert stand_in.requests[1][2]["model"] == "tiny"


def test_the_models_name(stand_in, fill, cli, monkeypatch):
    assert "[big (model-written)]" in fill("--llm-model", "big").out
    stand_in.models = ["/home/me/\x1b[31msmall.gguf"]
    assert "[small.gguf (model-written)]" in fill().out
    stand_in.models = []
    assert "lists no model; name one with --llm-model" in fill().err
    monkeypatch.setenv("GRIDWRIGHT_LLM", stand_in.url)
    monkeypatch.setenv("GRIDWRIGHT_LLM_MODEL", "usual")
    assert "[usual (" in cli("clue", "fill", "de.txt", "--language=de").out
    assert "model-written" not in fill(url="").out


@pytest.mark.parametrize(
    "url", ["localhost:1", "ftp://x", "http://", "http://x:y", "http://[", "http://me:1/secret@x"]
)
def test_a_malformed_url_is_refused(url):
    with pytest.raises(InputError, match="address of a server") as refusal:
        LanguageModel(url)
    assert "secret" not in str(refusal.value)


def test_slips_are_told_before_any_search(cli, monkeypatch):
    monkeypatch.setattr("gridwright.api.building.build", pytest.fail)
    for slip in (["--llm", "nowhere"], ["--llm-model", "tiny"]):
        outcome = cli("build", *slip)
        assert outcome.code == 2 and outcome.err.count("\n") == 1 and "--llm URL" in outcome.err


def test_build_asks_about_its_best_grid_unless_there_are_to_be_no_clues(cli, stand_in):
    command = "build", "--rules=mini", "--theme=ozarq", "--first", "--seed=1", "--llm", stand_in.url
    assert cli(*command, "--no-clues", "-o", "bare.ipuz").code == 0 and not stand_in.requests
    assert cli(*command, "--alternatives=2", "-o", "out.ipuz").code == 0
    puzzle = read_puzzle("out.ipuz")
    sources = {puzzle.answer(slot): puzzle.clue(slot).source for slot in puzzle.grid.slots}
    assert sources["OZARQ"] == CREDIT and len(stand_in.questions) == 1 and not puzzle.unclued


def test_an_arrowwords_clue_must_fit_its_cell(cli, stand_in):
    long = "Something that goes on for much too long to go in a cell"
    stand_in.replies = [lambda question: dict.fromkeys(answers_in(question), long)]
    cli(
        "arrowword",
        "6x6",
        "--theme=ozarq",
        "--first",
        "--seed=1",
        "--llm",
        stand_in.url,
        "-o",
        "a.ipuz",
    )
    assert "at most" in stand_in.questions[0] and "too long for its cell" in stand_in.questions[1]
    puzzle = read_puzzle("a.ipuz")
    assert not puzzle.unclued and long not in texts(puzzle).values()


def test_clues_stay_text(stand_in, fill):
    stand_in.models = ["</script><b>x"]
    reply = {"KATZE": "=1+1 &lt;i&gt; [red]", "KAFFEE": "Rot\x1b[31m\u202e\nund\x07 heiß"}
    stand_in.replies = [reply] * 4
    assert "Rot und heiß" in (shown := fill().out) and shown.replace("\n", "").isprintable()
    for name in ("a.html", "a.pdf", "a.csv"):
        assert fill("-o", name).code == 0
    assert "</script><b>" not in Path("a.html").read_text("utf-8")
    assert reply["KATZE"] in PdfReader("a.pdf").pages[0].extract_text()
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0]["clue"] == "'" + reply["KATZE"]


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "command",
    [
        "clue fill de.txt --language=de",
        "criss-cross words.txt --language=de",
        "build --rules=mini --theme=ozarq --first --seed=1",
    ],
)
def test_ctrl_c_ends_the_wait_and_the_puzzle_is_saved(stand_in, write, tmp_path, command):
    write("de.txt", GERMAN.replace("/", "\n"))
    write("words.txt", "Katze\nKaffee\n")
    stand_in.is_awake.clear()
    arguments = *command.split(), "--llm", stand_in.url, "-o", "out.ipuz"
    with started(*arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: stand_in.questions or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        assert "was interrupted" in process.communicate(timeout=30)[1]
    assert process.returncode == 130 and read_puzzle(tmp_path / "out.ipuz").grid.is_filled


def test_the_client_is_not_imported_until_it_is_needed():
    script = "import sys, gridwright; gridwright.draft_clues; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_a_topics_list_reads_back_as_it_was_written(cli, stand_in, name):
    clues = {
        "lava": '"Look out, it\'s hot!"',
        "ash cloud": "Hazard: grey, high; and wide",
        "Etna": "Mount ___",
        "magma": "Rock - but molten, #1",
        "crater": "1. Bowl, on top",
    }
    unfit = ["CO2", "a", "Lava", "shit", "vodka", "hot/cold", "this is no word at all"]
    stand_in.replies = [f"```json\n{json.dumps([*unfit[:2], *clues, *unfit[2:]])}\n```", clues]
    options = "--count=5", "--audience=children", "--difficulty=easy", "-o", name
    outcome = cli("words", "topic", "volcanoes", "--llm", stand_in.url, *options)
    assert outcome.code == 0 and "warning" not in outcome.err
    assert len(answers_in(stand_in.questions[1])) == 5 and CREDIT in Path(name).read_text("utf-8")
    pairs, title, notes = read_vocabulary(name)
    assert (dict(pairs), title, len(notes)) == (clues, "", 1)
    assert words_with_clues([name], "en")[0] == clues
    assert cli("criss-cross", name, "--first", "-o", "sheet.ipuz").code == 0


def test_a_topics_clues_pass_the_checks(cli, stand_in):
    clues = {"Lava": "Kommt aus dem Krater", "Krater": "Öffnung am Gipfel", "Geröll": "Lose Steine"}
    stand_in.replies = [list(clues), clues, clues]
    outcome = cli("words", "topic", "Vulkane", "--llm", stand_in.url, "--count=3", "--language=de")
    assert outcome.out.splitlines()[2:] == ["Krater: Öffnung am Gipfel", "Geröll: Lose Steine"]
    assert "left out: Lava" in outcome.err and "2 words of 3" in outcome.err
    assert all("German" in question for question in stand_in.questions)


def test_a_topic_without_a_model_or_an_answer(cli, stand_in):
    outcome = cli("words", "topic", "volcanoes")
    assert outcome.code == 2 and outcome.err.count("\n") == 1 and "--llm" in outcome.err
    stand_in.replies = ["What a fine topic"] * 2
    outcome = cli("words", "topic", "volcanoes", "--llm", stand_in.url, "-o", "list.txt")
    assert outcome.code == 1 and outcome.err.count("\n") == 1 and not Path("list.txt").exists()
