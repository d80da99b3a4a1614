"""XML as puzzle programs write it: sometimes zipped, and often with HTML's entities."""

import html.entities
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from gridwright.formats.markup import Piece
from gridwright.model.errors import InputError
from gridwright.system.text import decode, read_within

_DEEPEST = 30


def unzipped(data: bytes, limit: int) -> bytes:
    """The one puzzle in an archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [x for x in archive.infolist() if not re.search(r"(^|/)(\.|$)", x.filename)]
            files = [x for x in files if x.filename.lower().endswith((".xml", ".jpz"))] or files
            if len(files) != 1:
                raise InputError(f"the archive holds {len(files)} files, not one puzzle")
            # Only deflate stops at the size that is asked for, whatever the archive claims.
            if files[0].compress_type > zipfile.ZIP_DEFLATED:
                raise InputError("the archive is compressed in an unusual way; unpack it first")
            with archive.open(files[0]) as file:
                return read_within(file, limit, None, unpacked=True)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise InputError("the archive is damaged or cut short") from None
    except RuntimeError:
        raise InputError("the archive needs a password") from None


def parse(data: bytes, limit: int) -> Element:
    """The root. Tags lose their namespaces, which programs do not agree on."""
    declared = re.match(rb"\s*<\?xml[^>]*encoding=[\"']((?:iso|windows|koi)[\w-]+)", data, re.I)
    if declared and declared[1].lower() != b"iso-8859-1":  # That one is seldom the truth.
        with suppress(LookupError, UnicodeDecodeError):
            data = data.decode(declared[1].decode()).encode()
    text = decode(data, None, limit)
    text = re.sub(r"^\s*(<\?xml[^>]*>)?", "", text, count=1)
    try:
        root = ElementTree.fromstring(re.sub(r"&(\w+;)", _numeric_entity, text))
    except DefusedXmlException:
        raise InputError("the XML defines entities of its own, which no puzzle needs") from None
    except ParseError as error:
        raise InputError(f"the XML is damaged or cut short, at line {error.position[0]}") from None
    level = [root]
    for _ in range(_DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise InputError("its markup is nested too deeply")
    return root


def _numeric_entity(match: re.Match[str]) -> str:
    characters = html.entities.html5.get(match[1], "")
    return "".join(f"&#{ord(character)};" for character in characters) or match[0]


def pieces_in(
    element: Element | None, line_break: str = "\n", tags: tuple[str, ...] = ()
) -> Iterator[Piece]:
    """Mixed content. `line_break` replaces the line ends of the file, which may be only layout."""
    if element is None:
        return

    def flowed(text: str | None) -> str:
        lines = (text or "").split("\n")
        if line_break == "\n" or len(lines) == 1:
            return text or ""
        return line_break.join([lines[0].rstrip(), *filter(None, map(str.strip, lines[1:]))])

    yield "\n" if element.tag == "br" else flowed(element.text), tags
    for child in element:
        yield from pieces_in(child, line_break, (*tags, child.tag.lower()))
        yield flowed(child.tail), tags
