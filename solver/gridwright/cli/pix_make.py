"""`gridwright pix make`."""

import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from gridwright.cli.design_options import seed_or_random
from gridwright.cli.grid_options import parse_size
from gridwright.cli.live import status_line
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.pix_batch import make_many
from gridwright.cli.pix_options import PixPrinting
from gridwright.cli.shared_options import Json, Scheduler, Seed, Size, Threads
from gridwright.cli.streams import DONE, tell, warn, write_out
from gridwright.formats.pix_file import pix_bytes
from gridwright.model.errors import InputError
from gridwright.model.pix import Difficulty, PixPuzzle, bends
from gridwright.model.wording import counted
from gridwright.pix.export import SUFFIXES
from gridwright.system.saving import check_writable, write_output


@dataclass(frozen=True)
class PictureOptions:
    """The fields are those of `read_picture`."""

    size: Size = "100"
    colours: Annotated[
        int, Option("--colours", "--colors", metavar="N", help="Use no more colours than this.")
    ] = 15
    despeckle: Annotated[bool, Option("--despeckle", help="Remove lone cells.")] = False
    black_and_white: Annotated[bool, Option("--black-and-white", help="Paint only in black.")] = (
        False
    )
    paint_white: Annotated[
        bool, Option("--paint-white", help="Paint white in pale grey; only transparency is paper.")
    ] = False
    keep_scale: Annotated[
        bool, Option("--keep-scale", help="Do not take it for enlarged pixel art.")
    ] = False

    def arguments(self) -> dict[str, Any]:
        return asdict(self) | {"size": parse_size(self.size or "")}


def make(
    images: Annotated[list[str], Argument(metavar="IMAGE", help="Images, or folders of them.")],
    *,
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .json, .html, .pdf, .png or .svg file, or a folder.",
        ),
    ] = None,
    picture: Annotated[
        str | None, Option(metavar="FILE", help="Save the prepared picture as PNG.")
    ] = None,
    wishes: PictureOptions,
    difficulty: Annotated[Difficulty, Option(help="Hard needs looking ahead.")] = "medium",
    seed: Seed = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    printing: PixPrinting,
    json: Json = False,
) -> int:
    """Turn pictures into puzzles that have exactly one solution.

    A picture is reduced until it fits --size. Several images go to a folder, by default 'puzzles',
    with their prepared pictures and a contact sheet. Run it again to resume.

    \b
    Example: gridwright pix make sailboat.png --difficulty hard -o sailboat.pdf
    """
    names_a_file = output == "-" or (output and Path(output).suffix and not Path(output).is_dir())
    is_one = len(images) == 1 and not Path(images[0]).is_dir()
    if is_one and (names_a_file or not output):
        if scheduler is not None:
            raise InputError("--scheduler is for several images, or a folder")
        seed = seed_or_random(seed)
        return _make_one(images[0], output, picture, wishes, difficulty, seed, printing, json)
    if output == "-" or (names_a_file and Path(output or "").suffix.lower() in SUFFIXES):
        raise InputError("several images need a folder for -o, not a file", output)
    if picture or printing != PixPrinting():
        raise InputError("a folder gets .json files and its own pictures; convert prints them")
    from gridwright.pix.batch import Batch
    from gridwright.pix.picture.preparing import Preparation

    folder, preparation = Path(output or "puzzles"), Preparation(**wishes.arguments())
    batch = Batch(folder, preparation, difficulty, seed_or_random(seed), seed is None)
    return make_many(images, batch, threads, scheduler, json)


def _make_one(
    image: str,
    output: str | None,
    picture_file: str | None,
    wishes: PictureOptions,
    difficulty: Difficulty,
    seed: int,
    printing: PixPrinting,
    json: bool,
) -> int:
    printing.check(output or "-")
    if picture_file:
        check_writable(picture_file)
        if not picture_file.lower().endswith(".png"):
            raise InputError("the prepared picture is saved as .png", picture_file)
        if output and Path(output).resolve() == Path(picture_file).resolve():
            raise InputError("the puzzle and the picture need a file each", output)
    for name in (output, picture_file):
        refuse_to_overwrite("the image", [image], name)
    with status_line("Making the puzzle"):
        from gridwright.pix.making import make_pix
        from gridwright.pix.picture.preparing import read_picture
        from gridwright.pix.solver.solving import PixResult
        from gridwright.render.pix.pictures import picture_png

        picture = read_picture(image, **wishes.arguments())
        puzzle = make_pix(picture, difficulty=difficulty, seed=seed)
    puzzle = replace(puzzle, title=printing.title or "")
    if picture_file:
        write_output(picture_file, picture_png(picture))
    if output and output != "-":
        printing.save(
            puzzle, output, PixResult("unique", puzzle.paths, difficulty=puzzle.difficulty)
        )
    if json or output == "-" or not (output or sys.stdout.isatty()):
        write_out(pix_bytes(puzzle))
    elif sys.stdout.isatty():
        from gridwright.cli.terminal import print_picture

        print_picture(picture, sys.stdout)
        warn(["nothing was saved; add -o puzzle.html, or .json or .pdf"] * (not output))
    if puzzle.difficulty != difficulty:
        warn([f"no {difficulty} puzzle was found in this picture; it is {puzzle.difficulty}"])
    tell(f"{_figures(puzzle)}; --seed {seed} makes it again.")
    return DONE


def _figures(puzzle: PixPuzzle) -> str:
    painted, paths = sum(map(len, puzzle.paths)), puzzle.paths
    return (
        f"{puzzle.width}x{puzzle.height} in {counted(len(puzzle.palette), 'colour')}, "
        f"{puzzle.difficulty}, proved unique: clues on {len(puzzle.clues) / painted:.0%} of the "
        f"painted cells, {sum(map(bends, paths)) / len(paths):.1f} bends a path"
    )
