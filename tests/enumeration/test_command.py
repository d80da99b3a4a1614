import json
import re
import signal

import pytest
from support import ROOT, SQUARE, posix_only, started, wait_until

BENCHMARK_LIST = ROOT.parent / "shared" / "wordlists" / "benchmark.dict.gz"
RING = "...\n.#.\n..."
LONG = ["enumerate", SQUARE, "--min-score", "40"]


@pytest.fixture
def ring(cli, write):
    write("words.txt", "CAT;60\nCOW\nTEN\nWIN\n")
    return lambda *more, grid=RING: cli("enumerate", "-", "-w", "words.txt", *more, stdin=grid)


def test_text_json_lines_and_a_count(ring):
    assert sorted(ring().out.split("\n\n")) == ["", "CAT\nO#E\nWIN", "COW\nA#I\nTEN"]
    assert json.loads(ring("--json", "--drop-transposed").out) == {
        "rows": ["CAT", "O#E", "WIN"],
        "weak": 0,
        "mean_score": 52.5,
    }
    code, out, err = ring("--count")
    assert (code, out) == (0, "2\n") and "Exactly 2 fills" in err
    assert json.loads(ring("--best", "1", "--json").out)["best"][0]["rows"][0] == "CAT"


def test_no_fill_is_exit_code_1(ring):
    code, out, _ = ring("--count", "--json", "--ban", "WIN")
    assert (code, json.loads(out)["count"], json.loads(out)["complete"]) == (1, 0, True)


def test_symmetric_stars_are_wild_with_a_warning(ring, write):
    write("words.txt", "AHA\nBAR\nCAT\nSHE\n")
    code, out, err = ring(grid="*.*\n" * 3)
    assert (code, out) == (0, "*A*\n*H*\n*A*\n\n") and "--block '*'" in err


@pytest.mark.skipif(not BENCHMARK_LIST.exists(), reason="the benchmark list does not ship")
def test_craft(cli):
    assert (
        cli("enumerate", SQUARE, "-w", BENCHMARK_LIST, "--min-score", 50, "--count").out == "3846\n"
    )


def test_an_unfinished_count_says_so(cli):
    code, out, err = cli("enumerate", "-", "--count", "--time-limit", 0.1, stdin="......\n" * 6)
    assert code == 3 and "unfinished" in out and "unfinished" in err
    out = cli("enumerate", "-", "--count", "--json", "--time-limit", 0.1, stdin="......\n" * 6).out
    assert json.loads(out)["complete"] is False


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--checkpoint", "c.json"], "needs -o FILE"),
        (["--checkpoint", "a.txt", "-o", "a.txt"], "a file each"),
        (["--checkpoint", "words.txt", "--count"], "no checkpoint"),
        (["-o", "a.pdf"], ".txt or .jsonl"),
        (["--best", "0"], "from 1 to 100,000"),
        (["--best", "100001"], "from 1 to 100,000"),
        (["--best", "1", "--count"], "cannot go with"),
        (["--drop-transposed", "--floor", "1A=60"], "cannot go with"),
    ],
)
def test_refusals(ring, tmp_path, more, cause):
    code, _, err = ring(*more)
    assert code == 2 and cause in err and err.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["words.txt"]


@pytest.mark.parametrize(
    ("more", "grid", "differs"),
    [
        ([], "C..\n.#.\n...", "the grid"),
        (["-w", "default"], RING, "the word list"),
        (["--min-score", "31"], RING, "--min-score"),
        (["--ban", "cow"], RING, "--ban"),
        (["--good-score", "55"], RING, "--good-score"),
        (["--max-weak", "0"], RING, "--max-weak"),
        (["--include", "cow"], RING, "--include"),
        (["--prefer", "cow"], RING, "--prefer"),
        (["--floor", "1A=60"], RING, "--floor"),
        (["--pangram"], RING, "--pangram"),
        (["--drop-transposed"], RING, "--drop-transposed"),
    ],
)
def test_a_checkpoint_of_another_search_is_refused(ring, tmp_path, more, grid, differs):
    ring("--count", "--checkpoint", "c.json")
    before = (tmp_path / "c.json").read_bytes()
    code, _, err = ring("--count", "--checkpoint", "c.json", *more, grid=grid)
    assert code == 2 and re.search(f"differs in {differs}(;| [(])", err)
    assert (tmp_path / "c.json").read_bytes() == before
    assert ring("--count", "--checkpoint", "c.json", "--threads", 1).out == "2\n"


def test_a_changed_checkpoint_or_output_is_refused(ring, tmp_path):
    arguments = "-o", "fills.txt", "--checkpoint", "c.json"
    ring(*arguments)
    (tmp_path / "fills.txt").write_text("my notes, which are longer than the two fills were")
    assert "does not hold the fills" in ring(*arguments).err
    assert (tmp_path / "fills.txt").read_text().startswith("my notes")
    checkpoint = tmp_path / "c.json"
    checkpoint.write_text(checkpoint.read_text().replace('"count":2', '"count":3'))
    assert "damaged" in ring(*arguments).err
    checkpoint.write_text(checkpoint.read_text().replace('"version":2', '"version":3'))
    assert "a later Gridwright" in ring(*arguments).err


def test_the_best_survive_being_resumed(cli):
    search = *LONG, "--best", 500, "--json"
    turns = 1
    while (part := cli(*search, "--checkpoint", "c.json", "--time-limit", 0.01)).code == 3:
        turns += 1
    assert turns > 1
    assert json.loads(part.out)["best"] == json.loads(cli(*search).out)["best"]


@posix_only
def test_killed_and_interrupted_it_loses_and_repeats_nothing(cli, tmp_path):
    assert cli(*LONG, "-o", "whole.jsonl").code == 0
    resumable = *LONG, "-o", "fills.jsonl", "--checkpoint", "c.json"
    fills = tmp_path / "fills.jsonl"

    def counted():
        return json.loads((tmp_path / "c.json").read_text())["written"][0]

    with started(*resumable) as process:
        wait_until(lambda: fills.exists() and fills.stat().st_size)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    size = fills.stat().st_size
    assert counted() == size
    with started(*resumable) as process:
        wait_until(lambda: fills.stat().st_size > size)
        process.send_signal(signal.SIGSTOP)
        assert "another search is using it" in cli(*resumable).err
        process.kill()
    assert counted() < fills.stat().st_size
    assert cli(*resumable, "--threads", 1).code == 0
    whole = (tmp_path / "whole.jsonl").read_text().splitlines()
    assert sorted(fills.read_text().splitlines()) == sorted(whole)
