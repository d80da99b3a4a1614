"""What the editor shows of arrowwords, and whether a grid's numbers can be read."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import ARROWWORD, grid_of

from gridwright import Puzzle

BARRED = Puzzle(replace(grid_of("..../..../..../...."), bars={((2, 0), "h"), ((1, 2), "v")}))


def test_an_arrowword_reports_a_long_clue_as_it_is_typed_and_as_printing_does(edit):
    tab = edit(ARROWWORD, "CAT")
    tab.go("3A")
    tab.press("Alt+3")
    tab.type(" that is seen in the sky on any clear night of the year, far from all towns")
    tab.shows("#long-clue", "too long for its cell")
    tab.has(".too-long", 1)
    tab.press("Control+e")
    tab.shows("#download", ".pdf")
    tab.shows("#export-warnings", re.compile("Too long for a cell.*the clue of STAR"))
    tab.press("Escape")
    tab.go("1D")
    tab.shows("#long-clue", "The clue of STAR shares this cell")
    tab.go("3A")
    tab("#clue").fill("Sun")
    expect(tab("#long-clue")).to_be_empty()
    tab.has(".too-long", 0)


def test_export_offers_the_format_that_was_picked_last(edit):
    tab = edit(BARRED, "CAT")
    tab.press("Control+e")
    tab.shows("#download", ".ipuz")
    tab.field("Format").select_option("xd")
    tab.press("Escape")
    tab.has("dialog", 0)
    tab.press("Control+e")
    tab.shows("#download", ".xd")


def luminance(colour):
    """As WCAG 2 defines it, for a colour such as `rgb(55, 61, 70)`."""
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_numbers_stand_out_and_keep_clear_of_bars(edit, scheme):
    tab = edit(BARRED, "CAT")
    tab.page.emulate_media(color_scheme=scheme)
    measure = """cell => {
        const [number, bars] = [cell.querySelector("i"), getComputedStyle(cell, "::before")];
        const [inner, outer] = [number.getBoundingClientRect(), cell.getBoundingClientRect()];
        return {
            colours: [getComputedStyle(number).color, getComputedStyle(cell).backgroundColor],
            left: inner.left - outer.left - parseFloat(bars.borderLeftWidth),
            top: inner.top - outer.top - parseFloat(bars.borderTopWidth),
        };
    }"""
    for cell in (2, 9):
        found = tab.cell(cell).evaluate(measure)
        darker, lighter = sorted(map(luminance, found["colours"]))
        assert (lighter + 0.05) / (darker + 0.05) >= 7
        assert found["left"] > 0 and found["top"] > 0
