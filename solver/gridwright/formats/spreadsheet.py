"""The cells of a workbook, as text."""

import io
import zipfile

from gridwright.model.messages import InputError
from gridwright.system.archives import reading
from gridwright.system.text import MEGABYTE, ZIP_MAGIC, too_large

_MAX_UNPACKED, _MAX_CELLS = 32 * MEGABYTE, 200_000
_ADVICE = "this is no spreadsheet that can be read; save it as .xlsx, .ods, CSV or text"


def sheets_of(data: bytes, source: str) -> dict[str, list[list[str]]]:
    """By name, those that hold anything."""
    from gridwright.system.parallel import Ended, Worker

    if data.startswith(ZIP_MAGIC):
        with reading(source), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise too_large(_MAX_UNPACKED, source, unpacked=True)
    try:
        with Worker() as worker:  # A cell in the far corner can make the library abort.
            return worker.call(_read, data, source)
    except Ended:
        raise InputError(_ADVICE, source) from None


def _read(data: bytes, source: str) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = list(map(book.get_sheet_by_name, book.sheet_names))
    except CalamineError:
        raise InputError(_ADVICE, source) from None
    if sum(sheet.height * sheet.width for sheet in sheets) > _MAX_CELLS:
        raise InputError(f"it has more than the limit of {_MAX_CELLS:,} cells", source)
    return {
        sheet.name: [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        for sheet in sheets
        if sheet.height
    }


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
