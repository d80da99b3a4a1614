"""The cells of a workbook, as text."""

import csv
import io
import zipfile

from gridwright.model.messages import InputError, tidied
from gridwright.system.archives import reading
from gridwright.system.text import MEGABYTE, ZIP_MAGIC, too_large

_MAX_UNPACKED, _MAX_CELLS = 32 * MEGABYTE, 200_000
_ADVICE = "this is no spreadsheet that can be read; save it as .xlsx, .ods, CSV or text"


def first_sheet(data: bytes, source: str) -> tuple[str, list[str]]:
    """Return the first sheet that holds anything as tab-separated text, and the others' names."""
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


def _read(data: bytes, source: str) -> tuple[str, list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [x for x in map(book.get_sheet_by_name, book.sheet_names) if x.height]
    except CalamineError:
        raise InputError(_ADVICE, source) from None
    if sum(sheet.height * sheet.width for sheet in sheets) > _MAX_CELLS:
        raise InputError(f"it has more than the limit of {_MAX_CELLS:,} cells", source)
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(
        [f"{value:.15g}" if isinstance(value, float) else tidied(str(value)) for value in row]
        for row in (sheets[0].to_python(skip_empty_area=False) if sheets else [])
    )
    return text.getvalue(), [sheet.name for sheet in sheets[1:]]
