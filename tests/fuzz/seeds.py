"""Valid inputs, which between them use what each format can say."""

import io
import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image, features
from support import ARROWWORD, CASES, MINI, PICTURES, ROOT, THEMED, grid_of

from gridwright import Clue, Puzzle, read_puzzle
from gridwright.api.saving import KINDS, encode
from gridwright.model.puzzle import Emphasis
from gridwright.render.paper import Printing

GRIDS = [
    THEMED.read_text(),
    "C(HEART)[AEI]\n.#?\n*(7)é\n",
    "My Puzzle\nby Me\n\n3x3\nCAT\n-.-\n---\n",
    "3 4\n*   \n  A \n   *\n",
    'sep=;\n"C";"A";"T"\n;#;\n;;\n',
    "| C | A | T |\n| . | # | . |\n| . | . | . |\n",
    "    C A T\n    . # .\n    . . .\n",
    '"CAT"\n".#."\n"..."\n',
    "किता(बा)\n.#[कान्]\n",
    "C\tA\tT\n\t■\t\nW\tI\tN\n",
]
PLACEMENTS = [
    (ROOT / "examples" / "placements.txt").read_text(),
    '# A note\n5;;;\n4;;;\nx;y;d;word\n0;1;H;"café"\n2;0;v;ale\n',
]
THEMES = [
    "Theme:\n1. block party (5,5)\n- cross references\tnote\n# a remark\nletterhead;10\n",
    "(HEART) of [gold]: Kindness\n{love}sick (4-4): Pining\n",
    'No,Entry,Length\n1,"Tea, anyone?",9\n2,Größe,5\n',
]
VOCABULARIES = [
    "Pets\n\n1. cat - A small, furry pet\n2. guinea pig (n.) - It squeaks\n3. Größe - ता\ntoad\n",
    '#,Term,Definition\n1,cat,"A pet, furry"\n2,किताब,book\n3,act,Deed\n',
    "cat, act, tact\ncoat, taco, cot\n",
]
PERSONAL_LISTS = [
    "# Gridwright personal word list, version 1\n# use: british\nice cap;85;x\nese;banned\nrizz\n"
]
WORD_LISTS = [
    "CAT;50\nCOW;49.5;note\n# remark\nICE CREAM;70\no'clock\nR2D2;5\nкот;-3\n",
    'rank,word,score\n1,"tea, anyone",1e2\n2,Größe,"3,5"\n',
    "My own list\n\ncat 50\ncow 60\nten 1\nwin 2\n",
    "cat, cow\tten\nwin\n",
    "word,clue\nकिताब,book\nन्\nप\nน้ำ\nkır\nkir\n",
]
PATTERNS = ["C.T*", "*[AE]?[^OU]*s", "o'cl_ck", "[!é]*ß*-*"]
CLUE_TABLES = [
    'answer,clue,year\nCAT,"Pet, ""tabby""\nor not",1999\nGröße,{/Size/} (5),2001-02-03\n',
    "pubid\tyear\tanswer\tclue\nabc\t2001\tCAT\tSee 17-Across\nabc\t0\tCOW\tMilker\n",
    "clue,answer,definition,clue_number,puzzle_date\nAct badly for a pet (3),CAT,pet,1a,20200101\n",
    "A small pet;CAT\nIt gives milk;COW\nFive and five;TEN\n",
]
PIX = [
    """{"version": 1, "title": "Flag", "difficulty": "easy", "width": 3, "height": 2,
    "palette": ["#000000", "f80"], "clues": [[0, 0, 3, 0], [2, 0, 3, 0], [1, 1, 1, 1]],
    "paths": [[[0, 0], [1, 0], [2, 0]], [[1, 1]]]}"""
]
COMMANDS = [
    "fill ring.txt --at 0,0,h,cat --at 2,0,v,ten",
    "fill ring.txt --set 1A=CAT --set 2-Down=ten",
    "fill full.txt --refill 0,0-2,1 --refill 3A",
    "fill ring.txt --ban 1A=COW,TEN --floor 3A=40",
    "fill ring.txt --include cat,win --prefer cow --ban tot",
    "fill ring.txt --min-score 30 --max-weak 1 --seed 7 --alternatives 2",
    "suggest ring.txt 1A --limit 3",
    "check ring.txt --size 3x3 --max-words 4 --min-length 3",
    "check ring.txt --block # --empty . --language de_AT",
    "check full.txt --rescale words.txt=30-70",
]
DESIGN_COMMANDS = [
    "arrowword 5x4 --hole 3,2-4,3 --hole 0,0-0,0",
    "arrowword 4x4 --clue cat=Pet --solution-word act --theme cat",
    "pattern --size 5x5 --longest 5,5 --max-blocks 6",
    "build --size 5 --at 0,0,h,gecko --theme llama",
    "build --size 5 --theme [ll](ama)s --revealer {g}ecko --count 1",
]
PUZZLES = {
    "cfp": [
        """<?xml version="1.0" encoding="windows-1252"?><CROSSFIRE><TITLE>Ring</TITLE>
        <GRID width="3">\nCA@\nO.-\nWI-\n</GRID><CIRCLES>2,6</CIRCLES><NOTES>A &amp; B</NOTES>
        <REBUSES><REBUS input="@" letters="rt"/></REBUSES><WORDS><WORD dir="DOWN" num="2"/>
        <WORD dir="ACROSS" num="1">&lt;i&gt;Dray&lt;/i&gt;</WORD></WORDS></CROSSFIRE>"""
    ],
    "exolve": [
        """<html><script>createExolve(`\nexolve-begin\nexolve-width: 3\nexolve-height: 2
        exolve-option: rebus-cells allow-chars:@\nexolve-grid:\nSC~ A[1] &@{2}\n? .* 0
        exolve-across:\n#a2 [A], 1d ~{Shoo}~, 1-Down (4)* _ [SCAT] a\nexolve-down:\n1 *
        exolve-nodir:\n#a2 #r1c1 [B] See 1 (two words)\nexolve-end\n`);</script></html>"""
    ],
    "ipuz": [
        (ROOT / "tests/stored/editor-1/ring.ipuz").read_text("utf-8"),
        """{"kind": ["http://ipuz.org/crossword#1"], "dimensions": {"width": 2, "height": 2},
        "date": "01/02/2003", "styles": {"s": {"shapebg": "star", "highlight": true}},
        "puzzle": [[{"cell": 1, "style": "s", "value": "A"}, 2], [3, 0]],
        "solution": [[{"value": "A"}, ["T", "X"]], [{"Across": "N"}, "O"]],
        "clues": {"Across": ["Near", {"numbers": [3, "2d"], "clue": "Nay", "hints": ["x"]}],
        "Down:Below": [{"label": "1", "clue": "<b>One</b>", "cells": [[1, 1], [1, 2]]}]}}""",
    ],
    "json": [
        """{"constructors": ["Me"], "notes": [{"text": "<i>A</i>"}], "body": [{"cells": [{},
        {"answer": "A", "type": 2, "moreAnswers": {"valid": ["I"]}}, {"answer": "T/N", "type": 3}],
        "dimensions": {"width": 3, "height": 1},
        "clues": [{"cells": [1, 2], "text": [{"plain": "Near"}]}]}]}"""
    ],
    "jpz": [
        """<crossword-compiler><rectangular-puzzle><crossword><grid width="3" height="2">
        <cell x="1" y="1" type="clue"><clue word="1">Near <i>by</i></clue></cell>
        <cell x="2" y="1" solution="A"/><cell x="3" y="1" solution="T"/>
        <cell x="1-3" y="2" type="block"/></grid><word id="1" x="2-3" y="1"/>
        </crossword></rectangular-puzzle></crossword-compiler>"""
    ],
    "xd": [
        """<!-- A note -->\nTitle: Ring\nSpecial: shaded\n\nCaT\nO.E\nWIN\n
A1. {@Pet|there@} {*{/here/}*} ~ CAT\nA1 ^Hint: Purrs\nA3. Triumph ~ W|IN\n\nD1. Milker ~ COW\n""",
        """Rebus: 1=A 1=U,2=KIT/KAT 34=AB|CD\n\n\n*12\n34?\n\n\nA1. {\\~\\} ~ CAKIT ~ BUKIT
A1 ^alt: RAKIT\nD1. Up ~ CA\nD2. Over ~ UD\n""",
    ],
}


@cache
def puzzles(kind):
    """Our own files, other programs' ways, and the samples in the folder `$FUZZ_SEEDS`."""
    ornate = Puzzle(
        grid_of("C(AR)T#/O#E./WINÉ"),
        {
            "1A": Clue("Dray — <cart>", "Mine", "2,2", ("2D",), (Emphasis(0, 4, "i"),)),
            "3A": Clue("Two\nlines"),
        },
        title="Ring",
        author="Me",
        copyright="© 2001",
        notes="First\n\nSecond",
        details={"editor": "You", "date": "2001-02-03"},
        circles=frozenset({(0, 0), (1, 0)}),
        colours={(2, 0): "#FF8800"},
        revealed=frozenset({(0, 2)}),
    )
    ours = [read_puzzle(MINI), ornate, replace(ornate, diagramless=True), ARROWWORD]
    if kind not in ("puz", "across-lite"):
        shaped = replace(ornate.grid, bars={((3, 2), "h")}, voids={(3, 0)})
        ours.append(replace(ornate, grid=shaped))
    written = [encode(puzzle, kind, Printing())[0] for puzzle in ours if kind in KINDS]
    folder = os.environ.get("FUZZ_SEEDS")
    samples = [
        x for place in filter(None, (CASES, folder)) for x in sorted(Path(place).glob(f"*.{kind}"))
    ]
    return [*written, *PUZZLES.get(kind, []) * 2, *map(Path.read_bytes, samples)]


@cache
def pictures():
    art = Image.open(PICTURES / "mushroom.png").convert("RGBA").resize((12, 10))
    rotated = Image.Exif()
    rotated[0x0112], rotated[0x010E] = 6, "A mushroom"
    frames = {"save_all": True, "append_images": [art.rotate(90)]}
    recipes = [
        *[("PNG", mode, {}) for mode in ("RGBA", "P", "1", "LA", "I;16")],
        *[("TIFF", mode, {}) for mode in ("RGB", "CMYK", "F", "I")],
        *[(kind, "RGB", {"exif": rotated}) for kind in ("PNG", "JPEG", "TIFF", "WEBP")],
        *[(kind, "RGBA", frames) for kind in ("PNG", "GIF", "WEBP")],
        *[(kind, "RGB", {}) for kind in ("BMP", "PPM", "PCX", "TGA", "QOI")],
        *[("AVIF", "RGB", {"max_threads": 1})] * features.check("avif"),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("BMP", "P", {}),
        ("ICO", "RGBA", {"sizes": [(8, 8)]}),
    ]
    made = [b"P2 2 2 9 0 3 6 9 "]
    Image.init()
    for kind, mode, options in recipes:
        if kind == "QOI" and kind not in Image.SAVE:  # Older Pillows only read it.
            continue
        image = art.convert("L") if mode in ("I;16", "I", "F") else art
        image.convert(mode).save(file := io.BytesIO(), kind, **options)
        made.append(file.getvalue())
    return made


def half_done(checkpoint):
    """A finished search of an open 2x2, with work to do again."""
    chosen, ruled_out = [0, 0, "A", 1, 0, 0.25], [1, 0, "N", 0, 2, 0.0]
    parts = [
        {"steps": [chosen, ruled_out, [1, 1, "O", 1, 0, 0.1]], "fixed": 1, "share": 0.25},
        {"steps": [[0, 0, "A", 0, 1, 0.0]], "fixed": 0, "share": 0.25},
    ]
    return json.dumps(json.loads(checkpoint) | {"parts": parts})
