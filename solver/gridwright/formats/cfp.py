"""CrossFire's `.cfp`, which is only read."""

import re
from xml.etree.ElementTree import Element

from gridwright.formats.assembly import Assembly, ListedClue, direction_named, whole_number
from gridwright.formats.markup import pieces_of_html
from gridwright.model.messages import InputError
from gridwright.model.puzzle import HEADLINES

ROOT = "CROSSFIRE"
_UNFILLED = "-?_ "


def read(root: Element) -> Assembly:
    rows = [line.strip() for line in root.findtext("GRID", "").split("\n") if line.strip()]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("its grid is missing, or has rows of different lengths")
    found = Assembly(len(rows[0]), len(rows))
    rebuses = {rebus.get("input"): rebus.get("letters", "") for rebus in root.iter("REBUS")}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == ".":
                found.block((x, y))
            elif mark in rebuses or mark not in _UNFILLED:
                found.answer((x, y), rebuses.get(mark, mark))
    for index in re.findall(r"[^,\s]+", root.findtext("CIRCLES", "")):
        y, x = divmod(whole_number(index, "the place of a circle"), found.width)
        found.circles.add((x, y))
    for name in HEADLINES:
        found.plain(name, pieces_of_html(root.findtext(name.upper(), "")))
    for word in root.iter("WORD"):
        reference = word.get("num", ""), direction_named(word.get("dir", ""))
        found.clues.append(ListedClue(found.rich(pieces_of_html(word.text or "")), [reference]))
    return found
