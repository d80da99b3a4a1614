"""A page as SVG. Text stays text, and the glyphs that it uses are embedded."""

import base64
import io
from collections import defaultdict
from html import escape

from fontTools import subset
from fontTools.ttLib import TTFont

from gridwright.model.messages import one_line
from gridwright.render.drawing import BLACK, WHITE, Box, Face, Label, Page, Polygon, Ring, Shape

# For programs that ignore embedded fonts. These all have the same widths.
_STAND_INS = "'Liberation Sans',Arial,Helvetica,sans-serif"
_LEGAL_NAMES = [0, 13, 14]  # The copyright, the licence and its address, in a font's name table.
_LOOKS = {"Regular": "", "Bold": "font-weight:bold;", "Italic": "font-style:italic;"}


def to_svg(page: Page, title: str = "") -> str:
    used = defaultdict[Face, set[str]](set)
    for shape in page.shapes:
        if isinstance(shape, Label):
            used[shape.face].update(shape.text)
    classes = {face: f"face{number}" for number, face in enumerate(used)}
    size = f'width="{page.width:.2f}pt" height="{page.height:.2f}pt"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {page.width:.2f} {page.height:.2f}" xml:space="preserve">',
        *([f"<title>{escape(one_line(title))}</title>"] if title else []),
        f"<style>{''.join(_style(face, classes[face], used[face]) for face in used)}</style>",
        *(_element(x, classes) for x in (Box(0, 0, page.width, page.height, WHITE), *page.shapes)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _style(face: Face, name: str, characters: set[str]) -> str:
    options = subset.Options(layout_features=[], hinting=False, name_IDs=_LEGAL_NAMES)
    options.drop_tables += ["FFTM", "MATH", "kern"]
    subsetter, file = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text="".join(characters))
    with TTFont(face.path, fontNumber=0, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    look = _LOOKS[face.weight]
    return (
        f"@font-face{{font-family:{name};{look}src:{source}}}\n"
        f".{name}{{font-family:{name},{_STAND_INS};{look}"
        "white-space:pre;text-rendering:geometricPrecision}\n"
    )


def _element(shape: Shape, classes: dict[Face, str]) -> str:
    fill = "" if shape.colour == BLACK else f' fill="{escape(shape.colour)}"'
    match shape:
        case Box(x, y, width, height):
            return (
                f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"{fill}/>'
            )
        case Ring(x, y, radius, thickness, colour):
            stroke = f'stroke="{escape(colour)}" stroke-width="{thickness:.2f}"'
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="none" {stroke}/>'
        case Polygon(points):
            corners = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
            return f'<polygon points="{corners}"{fill}/>'
        case Label(x, y, text, face, size):
            font = f'class="{classes[face]}" font-size="{size:.2f}"'
            return f'<text x="{x:.2f}" y="{y:.2f}" {font}{fill}>{escape(text, False)}</text>'
