"""A player's fingers and mouse."""

import re

from playwright.sync_api import expect

from gridwright import PixPuzzle

PHONE = (360, 640)

# A red 4 round the top right corner, a yellow 2 below it, and a red 1.
CLUES = [(0, 0, 4, 0), (2, 1, 4, 0), (0, 1, 2, 1), (1, 1, 2, 1), (0, 2, 1, 0)]
SMALL = PixPuzzle(3, 3, ("#aa0000", "#ffee00"), CLUES, title="<b>Cat</b> & co")
LARGE = PixPuzzle(100, 100, ("#000000",), [(x, y, 1, 0) for x in (0, 50, 99) for y in (0, 50, 99)])
RED, YELLOW = [(0, 0), (1, 0), (2, 0), (2, 1)], [(0, 1), (1, 1)]


def touch(page, *moments):
    """Each moment has the place of every finger: a list, or a dictionary by finger."""
    session, before = page.context.new_cdp_session(page), {}
    for moment in [*moments, {}]:
        fingers = moment if isinstance(moment, dict) else dict(enumerate(moment))
        lifted = {at: place for at, place in before.items() if at not in fingers}
        kind = "touchEnd" if lifted else "touchStart" if fingers.keys() - before else "touchMove"
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in (lifted or fingers).items()]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        before = fingers
    session.detach()


def middle(locator, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * down


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def view(page):
    return page.evaluate("[lens.left, lens.top, lens.size]")


def spots(page, cells):
    """Of a Link-a-Pix."""
    box, (left, top, size) = page.locator("canvas").bounding_box(), view(page)
    return [
        (box["x"] + left + (x + 0.5) * size, box["y"] + top + (y + 0.5) * size) for x, y in cells
    ]


def drag(page, cells, by_touch=True):
    first, *others = places = spots(page, cells)
    if by_touch:
        return touch(page, *([place] for place in places))
    page.mouse.move(*first)
    page.mouse.down()
    for place in others:
        page.mouse.move(*place)
    return page.mouse.up()


def has_done(page, count):
    expect(page.locator("#progress")).to_have_text(re.compile(f"^{count} /"))


def says(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def press_on_layout(page, key, code, **flags):
    """Press the key at `code` on a keyboard whose layout makes it `key`."""
    event = {"key": key, "code": code, "bubbles": True, "cancelable": True} | flags
    page.evaluate(
        "x => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', x))", event
    )
