"""The page on which a Link-a-Pix is played, and the gallery of such pages."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from gridwright.model.messages import one_line
from gridwright.model.pix import PixPuzzle
from gridwright.render.drawing import ink_on
from gridwright.render.web_page import web_page


class Card(NamedTuple):
    """A puzzle's place in a gallery."""

    name: str  # Of its files.
    title: str
    facts: str
    key: str
    paths: int
    ends: str  # A bit for each cell that has a clue, in Base64: it tells which lines are finished.

    @property
    def page(self) -> str:
        return f"play/{self.name}.html"

    @property
    def picture(self) -> str:
        return f"pictures/{self.name}.png"

    @property
    def preview(self) -> str:
        return f"previews/{self.name}.png"


def card_of(puzzle: PixPuzzle, name: str) -> Card:
    """Progress is saved under the clues, so it survives a new title or address."""
    digest = hashlib.sha256(repr((puzzle.width, sorted(puzzle.clues))).encode()).hexdigest()[:24]
    facts = ", ".join(filter(None, [f"{puzzle.width}×{puzzle.height}", puzzle.difficulty]))
    bits = sum(1 << (clue.y * puzzle.width + clue.x) for clue in puzzle.clues)
    ends = base64.b64encode(bits.to_bytes(bits.bit_length() // 8 + 1, "little")).decode()
    key = f"gridwright-pix-{digest}"
    return Card(name, puzzle.title or name, facts, key, len(puzzle.paths), ends)


def play_page(puzzle: PixPuzzle, name: str = "Link-a-Pix", base_url: str | None = None) -> str:
    """The puzzle's paths must be its only solution.

    A page of a site has a `base_url`, which ends in a slash, or is empty if it is not known."""
    from gridwright.render.pix.colours import shapes_for

    card, width = card_of(puzzle, name), puzzle.width
    url = base_url and base_url + quote(card.page)
    data = {
        "key": card.key,
        "url": url,
        "width": width,
        "height": puzzle.height,
        "palette": puzzle.palette,
        "inks": list(map(ink_on, puzzle.palette)),
        "shapes": shapes_for(puzzle.palette),
        "clues": [(y * width + x, length, colour) for x, y, length, colour in puzzle.clues],
        "paths": [[y * width + x for x, y in path] for path in puzzle.paths],
    }
    about = f"A Link-a-Pix puzzle: {card.facts}"
    markup = {
        "home": '<a href="../index.html">‹ All</a>',
        "open_graph": _open_graph(card.title, about, base_url or "", card.page, card.picture),
    }
    in_site = base_url is not None
    return web_page(
        "pix", {"title": card.title}, markup if in_site else dict.fromkeys(markup, ""), data
    )


def gallery_page(title: str, cards: Sequence[Card], base_url: str) -> str:
    items = [
        f'<li data-key="{card.key}" data-picture="{quote(card.picture)}" '
        f'data-paths="{card.paths}" data-ends="{card.ends}">'
        f'<a href="{quote(card.page)}"><img src="{quote(card.preview)}" alt="" loading="lazy">'
        f"<b>{escape(one_line(card.title))}</b><small>{escape(card.facts)}</small></a></li>"
        for card in cards
    ]
    tags = _open_graph(title, "Link-a-Pix puzzles", base_url, "", cards[0].picture)
    return web_page(
        "gallery", {"title": title}, {"cards": "\n".join(items), "open_graph": tags}, {}
    )


def _open_graph(title: str, description: str, base_url: str, page: str, image: str) -> str:
    tags = {"type": "website", "title": title, "description": description}
    if base_url:  # These two must be whole addresses.
        tags |= {"url": base_url + quote(page), "image": base_url + quote(image)}
    return "\n".join(
        f'<meta property="og:{x}" content="{escape(one_line(tags[x]))}">' for x in tags
    )
