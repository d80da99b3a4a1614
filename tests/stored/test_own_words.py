"""The personal word list, and the word bank that an `.ipuz` stores."""

from pathlib import Path

from gridwright import WordList, read_puzzle
from gridwright.model.puzzle import word_bank_of

HERE = Path(__file__).parent


def test_personal_list_1(monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_WORDS", str(HERE / "personal-list-1" / "words.txt"))
    words, classic = WordList.load("personal"), WordList.load("classic")
    assert (words["ZORBBALL"], words["QWIXEL"], words.warnings()) == (85, 50, [])
    assert words.reading("ZORBBALL").spelling == "zorb ball"
    assert "ESE" in classic and "ESE" not in words and len(words) == len(classic) + 1


def test_personal_list_2(monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_WORDS", str(HERE / "personal-list-2" / "words.txt"))
    english, german = WordList.load("personal"), WordList.load("personal", language="de")
    assert (english["PLOTTWIXT"], german["HUEPFBURG"]) == (90, 70)
    assert "HUPFBURG" not in english and "PLOTTWIXT" not in german
    assert "ERE" in english and "ERE" not in german
    assert english["ZORBBALL"] == german["ZORBBALL"] == 85
    assert english["COLOR"] == WordList.load("british")["COLOR"] != german["COLOR"]


def test_word_bank_1():
    puzzle = read_puzzle(HERE / "word-bank-1" / "pets.ipuz")
    assert (word_bank_of(puzzle), puzzle.warnings) == (["cat", "sea cow"], ())
