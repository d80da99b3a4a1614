"""The rules of an arrowword, written again from their description and for plain rows of text."""

import itertools
import re
from collections import Counter

STEPS = {"h": (1, 0), "v": (0, 1)}


def runs(rows):
    """Each run of two or more letters, by its first cell and direction."""
    found = {}
    for way, lines in (("h", rows), ("v", map("".join, zip(*rows, strict=True)))):
        for at, line in enumerate(lines):
            for run in re.finditer("[^#]{2,}", line):
                found[(run.start(), at) if way == "h" else (at, run.start()), way] = run[0]
    return found


def cells_of(start, way, length):
    return [(start[0] + n * STEPS[way][0], start[1] + n * STEPS[way][1]) for n in range(length)]


def places(rows, start, way, straight, holes=()):
    def is_there(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and (x, y) not in holes

    (x, y), (dx, dy) = start, STEPS[way]
    if is_there(x - dx, y - dy):
        return [(x - dx, y - dy)]
    beside = [] if straight else [(x - dy, y - dx), (x + dy, y + dx)]
    return [(x, y) for x, y in beside if is_there(x, y) and rows[y][x] == "#"]


def letters_hang_together(rows):
    letters = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"}
    words = [set(cells_of(*place, len(word))) for place, word in runs(rows).items()]
    reached = set(words[0]) if words else None
    for _ in words:
        reached = reached.union(*(word for word in words if word & reached))
    return reached == letters


def check(content, straight=False):
    """For the object that --json prints. Returns the words."""
    rows, holes = content["rows"], set(map(tuple, content["holes"]))
    asked = [((tuple(q["start"]), q["direction"]), tuple(q["cell"])) for q in content["questions"]]
    assert all(cell == "#" or cell.isalpha() for row in rows for cell in row)
    assert sorted(place for place, _ in asked) == sorted(runs(rows))
    assert all(cell in places(rows, *place, straight, holes) for place, cell in asked)
    assert max(Counter(cell for _, cell in asked).values()) <= 2
    assert letters_hang_together(rows)
    assert len(set(runs(rows).values())) == len(asked)
    return set(runs(rows).values())


def fewest_blanks(width, height, words, placed, straight):
    """Over every finished grid that keeps the `placed` words; None if there is none."""
    fewest = None
    for marks in itertools.product("#.", repeat=width * height):
        rows = ["".join(marks[y * width :][:width]) for y in range(height)]
        slots = runs(rows)
        if any(len(slots.get(place, "")) != len(word) for place, word in placed.items()):
            continue
        choices = itertools.product(*(places(rows, *place, straight) for place in slots))
        used = [len(set(x)) for x in choices if x and max(Counter(x).values()) <= 2]
        if used and letters_hang_together(rows) and fills(list(slots.items()), words, placed, {}):
            blanks = marks.count("#") - max(used)
            fewest = blanks if fewest is None else min(fewest, blanks)
    return fewest


def fills(slots, words, placed, letters):
    if not slots:
        return True
    (place, run), *others = slots
    for word in [placed[place]] if place in placed else words - set(placed.values()):
        if len(word) == len(run):
            own = dict(zip(cells_of(*place, len(word)), word, strict=True))
            fits = all(letters.get(cell, letter) == letter for cell, letter in own.items())
            if fits and fills(others, words - {word}, placed, letters | own):
                return True
    return False
