"""The page on which a Link-a-Pix is played, and the gallery of such pages."""

import hashlib
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from gridwright.model.messages import one_line
from gridwright.model.pix import PixPuzzle
from gridwright.render.drawing import ink_on
from gridwright.render.web_page import web_page

_FACEBOOK = "https://www.facebook.com/sharer/sharer.php?u="


class Card(NamedTuple):
    """A puzzle's place in a gallery."""

    name: str  # Of its files.
    title: str
    facts: str
    key: str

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
    return Card(name, puzzle.title or name, facts, f"gridwright-pix-{digest}")


def play_page(puzzle: PixPuzzle, name: str = "Link-a-Pix", base_url: str = "") -> str:
    """The puzzle's paths must be its only solution. A `base_url` ends in a slash."""
    card, width = card_of(puzzle, name), puzzle.width
    url = base_url and base_url + quote(card.page)
    data = {
        "key": card.key,
        "url": url,
        "width": width,
        "height": puzzle.height,
        "palette": puzzle.palette,
        "inks": list(map(ink_on, puzzle.palette)),
        "clues": [(y * width + x, length, colour) for x, y, length, colour in puzzle.clues],
        "paths": [[y * width + x for x, y in path] for path in puzzle.paths],
    }
    link = escape(_FACEBOOK + quote(url, safe=""))
    markup = {
        "home": '<a href="../index.html">‹ All</a>',
        "facebook": f'<a href="{link}" target="_blank" rel="noreferrer">Share on Facebook</a>',
        "open_graph": _open_graph(
            card.title, f"A Link-a-Pix puzzle: {card.facts}", url, base_url + quote(card.picture)
        ),
    }
    return web_page(
        "pix", {"title": card.title}, markup if url else dict.fromkeys(markup, ""), data
    )


def gallery_page(title: str, cards: Sequence[Card], base_url: str) -> str:
    items = [
        f'<li data-key="{card.key}" data-picture="{quote(card.picture)}">'
        f'<a href="{quote(card.page)}"><img src="{quote(card.preview)}" alt="" loading="lazy">'
        f"<b>{escape(one_line(card.title))}</b><small>{escape(card.facts)}</small></a></li>"
        for card in cards
    ]
    tags = _open_graph(title, "Link-a-Pix puzzles", base_url, base_url + quote(cards[0].picture))
    return web_page(
        "gallery", {"title": title}, {"cards": "\n".join(items), "open_graph": tags}, {}
    )


def _open_graph(title: str, description: str, url: str, image: str) -> str:
    tags = {
        "type": "website",
        "title": title,
        "description": description,
        "url": url,
        "image": image,
    }
    return "\n".join(
        f'<meta property="og:{x}" content="{escape(one_line(tags[x]))}">' for x in tags
    )
