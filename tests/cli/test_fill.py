import json

import pytest

MINI = ("fill", "ring.txt", "-w", "words.txt", "--rules", "none")


@pytest.fixture(autouse=True)
def files(write):
    write("ring.txt", "CAT\n.#.\n...\n")
    write("words.txt", "CAT;90\nCOW;50\nTEN;50\nWIN;35\n")


def test_a_pipe_gets_plain_grid_text(cli):
    code, out, err = cli(*MINI)
    assert (code, out) == (0, "CAT\nO#E\nWIN\n")
    assert "1 weak entry; at least 1 is unavoidable" in err


def test_json(cli):
    content = json.loads(cli(*MINI, "--json").out)
    assert (content["status"], content["rows"]) == ("optimal", ["CAT", "O#E", "WIN"])
    expected = {"name": "1A", "word": "CAT", "score": 90, "given": True}
    assert content["entries"][0].items() >= expected.items()
    assert set(content["seconds"]) == {"load", "first", "total"}


def test_standard_input(cli):
    assert cli("fill", "-", "-w", "words.txt", stdin="W..").out == "WIN\n"


def test_the_built_in_list_is_used_only_if_asked_for(cli):
    assert cli("fill", "-", "-w", "words.txt", stdin="ZEBR.").code == 1
    assert cli("fill", "-", "-w", "words.txt", "-w", "default", stdin="ZEBR.").out == "ZEBRA\n"


def test_impossible_is_drawn_and_leaves_the_output_file(cli, write):
    path = write("out.txt", "old")
    code, out, err = cli(*MINI, "--min-score", 50, "-o", path)
    assert (code, out, path.read_text()) == (1, "", "old")
    assert "!" in err and "WIN (35)" in err
    conflict = json.loads(cli(*MINI, "--min-score", 50, "--json").out)["conflict"]
    assert conflict["entries"] and conflict["remedies"][0]["min_score"] == 35


def test_a_timeout_exits_with_3(cli):
    code, _, err = cli("fill", "-", "--time-limit", 0.2, stdin=("." * 9 + "\n") * 9)
    assert code == 3 and "one may exist" in err


def test_saving(cli, tmp_path):
    assert cli(*MINI, "-o", "out.txt").code == 0
    assert (tmp_path / "out.txt").read_text() == "CAT\nO#E\nWIN\n"


def test_a_named_preset_refuses_and_none_warns(cli):
    refused = cli(*MINI[:4], "--rules", "mini")
    assert (refused.code, refused.out) == (1, "")
    warned = cli(*MINI[:4])
    assert warned.code == 0 and "\nwarning: 4 cells not in both" in warned.err


def test_typing_words(cli):
    assert cli(*MINI, "--set", "3a=bun", "--at", "0,0,v,cab").out == "CAT\nA#E\nBUN\n"
    code, _, err = cli(*MINI, "--set", "1D=DOG")
    assert code == 1 and "(letter mismatch)" in err
    assert "(size mismatch)" in cli(*MINI, "--at", "1,2,h,dog").err


def test_bans_by_word_by_entry_and_by_file(cli, write):
    write("banned.txt", "dog\r\nwin\r\n")
    for ban in ("dog,win", "3A=win", "banned.txt"):
        assert "lift the bans" in cli(*MINI, "--ban", ban).err


def test_wishes(cli):
    assert cli(*MINI, "--max-weak", 0).code == cli(*MINI, "--floor", "3A=40").code == 1
    assert cli(*MINI, "--include", "won").out.endswith("WON\n")
    assert cli(*MINI, "--prefer", "wan").out.endswith("WAN\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-w", "missing.txt"], "missing.txt: cannot read it"),
        (["--time-limit", "nan"], "time limit"),
        (["--threads", "0"], "threads"),
        (["--engine", "magic"], "magic"),
        (["--set", "9A=CAT"], "no entry 9A"),
        (["--floor", "3A=high"], "whole number"),
        (["--refill", "0,0-9,9"], "leaves the grid"),
        (["--language", "xx"], "unknown language"),
        (["-o", "nowhere/out.txt"], "folder does not exist"),
        (["--frobnicate"], "--frobnicate"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    code, out, err = cli(*MINI, *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_one_region_is_filled_and_the_output_says_how_far_it_was_checked(cli, write):
    write("words.txt", "CAT\nCOW\nTEN\nWIN\n")
    code, out, err = cli("fill", "-", "-w", "words.txt", stdin="C..\n.#*\n.**")
    assert (code, out) == (0, "CAT\nO#*\nW**\n") or (code, out) == (0, "COW\nA#*\nT**\n")
    assert (
        "3 cells (*) stayed empty; it was checked only that some word fits each of 3A and 2D" in err
    )
