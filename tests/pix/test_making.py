import json
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from pix_judge import solutions
from support import PICTURES

from gridwright import Picture, make_pix, read_picture, read_pix
from gridwright.model.pix import bends
from gridwright.pix import making
from gridwright.pix.solver.deduction import Deduction

SAILBOAT = PICTURES / "sailboat.png"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_brute_force_finds_just_the_one_solution(difficulty):
    for seed in range(12):
        chance = random.Random(seed)
        rows = tuple(tuple(chance.choices([-1, 0, 1], [1, 6, 1], k=6)) for _ in range(5))
        picture = Picture(("#000000", "#ff0000"), rows)
        puzzle = make_pix(picture, difficulty=difficulty, seed=seed)
        assert solutions(6, 5, puzzle.clues) == [set(puzzle.paths)]
        assert puzzle.picture == picture


@pytest.mark.parametrize(("difficulty", "easier"), [("medium", "easy"), ("hard", "medium")])
def test_a_difficulty_needs_its_technique(difficulty, easier):
    puzzle = make_pix(read_picture(SAILBOAT), difficulty=difficulty)
    assert puzzle.difficulty == difficulty
    assert (Deduction(puzzle).run(easier), Deduction(puzzle).run(difficulty)) == (False, True)


def test_paths_wind_and_follow_the_seed():
    first, again, other = (
        make_pix(Picture(("#000000",), ((0,) * 20,) * 20), seed=x) for x in (1, 1, 2)
    )
    assert first == again != other
    assert len(first.clues) <= 0.31 * 400
    assert sum(map(bends, first.paths)) >= 3.3 * len(first.paths)


def test_the_generator_is_not_trusted(monkeypatch):
    monkeypatch.setattr(making.Cutter, "cut", lambda _: [((0, 0), (1, 0)), ((0, 1), (1, 1))])
    with pytest.raises(RuntimeError, match="ambiguous"):
        make_pix(Picture(("#000000",), ((0, 0), (0, 0))), difficulty="easy")


def test_one_image(cli):
    code, _, err = cli("pix", "make", SAILBOAT, "--seed", 5, "-o", "a.json", "--picture", "a.png")
    puzzle = read_pix("a.json")
    assert (code, puzzle.title, "proved unique" in err) == (0, "", True)
    assert read_picture("a.png") == puzzle.picture
    assert cli("pix", "make", SAILBOAT, "--seed", 5).out == Path("a.json").read_text()
    assert "write over the image" in cli("pix", "make", "a.png", "-o", "a.png").err


def statuses(cli, *options):
    code, out, _ = cli("pix", "make", "in", "--size", 12, "--threads", 1, "--json", *options)
    return code, {image["name"]: image["status"] for image in json.loads(out)["images"]}


def test_a_folder_goes_past_bad_images_and_duplicates_and_resumes(cli, write):
    shutil.copytree(PICTURES, "in")
    write("in/broken.jpg", "not an image")
    write("in/notes.txt", "not taken for one")
    Image.open(SAILBOAT).resize((90, 90), Image.Resampling.NEAREST).save("in/Sailboat.tif")
    fixed = {"broken": "failed", "sailboat-2": "duplicate"}
    assert statuses(cli) == (2, {**fixed, "mushroom": "made", "sailboat": "made"})
    assert Image.open("puzzles/contact-sheet.png").width > 400
    assert (
        read_picture("puzzles/pictures/mushroom.png") == read_pix("puzzles/mushroom.json").picture
    )
    Path("puzzles/mushroom.json").unlink()
    assert statuses(cli)[1] == {**fixed, "mushroom": "made", "sailboat": "kept"}
    assert statuses(cli, "--difficulty", "easy")[1]["sailboat"] == "made"
    assert "a folder of their own" in cli("pix", "make", "in", "-o", "in").err


def test_nothing_of_another_image_is_written_over(cli):
    for folder, name in (("a", "sailboat"), ("b", "mushroom"), ("mine/pictures", "mushroom")):
        Path(folder).mkdir(parents=True)
        shutil.copy(PICTURES / f"{name}.png", f"{folder}/cat.png")
    small = "--size", 10
    assert cli("pix", "make", "a", *small).code == 0
    before = {path: path.read_bytes() for path in Path().rglob("cat.*")}
    assert "clashes with" in cli("pix", "make", "b", *small).err
    assert "clashes with" in cli("pix", "make", "a", "-o", "mine", *small).err
    site = "pix", "site", "puzzles", "--base-url", "https://example.com"
    assert "folder of its own" in cli(*site, "-o", "mine").err
    assert {path: path.read_bytes() for path in Path().rglob("cat.*")} == before
    assert cli(*site).code == cli(*site).code == 0
    shutil.copy("b/cat.png", "a/cat.png")  # An edited image does replace its own puzzle.
    assert "made 1" in cli("pix", "make", "a", *small).out


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_an_interrupted_batch_on_two_processes_resumes_to_the_same_puzzles(cli):
    Path("in").mkdir()
    for number in range(16):
        Image.new("RGB", (24, 24 + number)).save(f"in/{number}.png")
    command = ["pix", "make", "in", "--seed", "1", "--threads"]
    process = subprocess.Popen([sys.executable, "-m", "gridwright", *command, "2"])
    while not list(Path("puzzles").glob("*.json")) and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    early = {path.name: path.read_bytes() for path in Path("puzzles").glob("*.json")}
    Path("puzzles", min(early)).unlink()
    assert f"made {17 - len(early)}, kept {len(early) - 1}" in cli(*command, "1").out
    assert all(Path("puzzles", name).read_bytes() == content for name, content in early.items())
