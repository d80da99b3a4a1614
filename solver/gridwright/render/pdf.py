"""Pages as a PDF, with their fonts inside."""

import io
import zlib
from collections.abc import Sequence
from typing import Any

from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from gridwright.model.messages import InputError
from gridwright.render.drawing import Box, Face, Label, Page, Polygon, Ring, Shape


def to_pdf(pages: Sequence[Page], title: str = "", author: str = "") -> bytes:
    faces = {shape.face for page in pages for shape in page.shapes if isinstance(shape, Label)}
    names = {face: _registered(face) for face in faces}
    file = io.BytesIO()
    # Without a first font, ReportLab names Helvetica, which it does not embed.
    first: Any = min(names.values(), default=None)
    canvas = Canvas(file, initialFontName=first, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    canvas.setCreator("Gridwright")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        for shape in page.shapes:
            _draw(canvas, shape, page.height, names)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _registered(face: Face) -> str:
    name = f"face{zlib.crc32(bytes(face.path))}"
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            pdfmetrics.registerFont(ttfonts.TTFont(name, str(face.path)))
        except ttfonts.TTFError as error:
            raise InputError(f"cannot embed it: {error}", str(face.path)) from None
    return name


def _draw(canvas: Canvas, shape: Shape, height: float, names: dict[Face, str]) -> None:
    canvas.setFillColor(shape.colour)
    match shape:
        case Box():
            bottom = height - shape.y - shape.height
            canvas.rect(shape.x, bottom, shape.width, shape.height, stroke=0, fill=1)
        case Ring():
            canvas.setStrokeColor(shape.colour)
            canvas.setLineWidth(shape.thickness)
            canvas.circle(shape.x, height - shape.y, shape.radius)
        case Polygon():
            path = canvas.beginPath()
            for at, (x, y) in enumerate(shape.points):
                (path.lineTo if at else path.moveTo)(x, height - y)
            canvas.drawPath(path, stroke=0, fill=1)
        case Label():
            canvas.setFont(names[shape.face], shape.size)
            canvas.drawString(shape.x, height - shape.y, shape.text)
