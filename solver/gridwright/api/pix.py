"""Making, solving and sharing Link-a-Pix puzzles."""

from pathlib import Path

from gridwright.formats.pix_file import pix_bytes, read_pix
from gridwright.model.messages import InputError
from gridwright.model.pix import Picture
from gridwright.pix.batch import (
    Batch,
    Outcome,
    find_sources,
    make_all,
    workers_for,
    write_contact_sheets,
)
from gridwright.pix.export import SUFFIXES, build_site, kind_named, save_pix
from gridwright.pix.making import make_pix
from gridwright.pix.picture import Preparation, read_picture
from gridwright.pix.solver.solving import PixResult, solve_pix
from gridwright.render.pix.sheets import picture_png
from gridwright.system.saving import check_writable, refuse_to_overwrite, save
from gridwright.system.text import StrPath


def check_outputs(image: str, output: str | None, picture_file: str | None) -> None:
    if picture_file:
        check_writable(picture_file)
        if not picture_file.lower().endswith(".png"):
            raise InputError("the prepared picture is saved as .png", picture_file)
        if output and Path(output).resolve() == Path(picture_file).resolve():
            raise InputError("the puzzle and the picture need a file each", output)
    for name in filter(None, (output, picture_file)):
        refuse_to_overwrite([("the image", image)], name)


def save_picture(picture: Picture, path: StrPath) -> list[str]:
    return save(path, picture_png(picture))
