"""`gridwright pix`, with `solve` and `site`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gridwright import api
from gridwright.cli import streams
from gridwright.cli.live import cancel_on_interrupt, status_line
from gridwright.cli.options import Json, Threads, TimeLimit, Title, with_groups
from gridwright.cli.pix_make import make
from gridwright.cli.saving import PixPrinting
from gridwright.model.wording import counted

app = typer.Typer(
    help="Make, solve and share Link-a-Pix puzzles.",
    epilog="Example: gridwright pix make sailboat.png -o sailboat.html",
    no_args_is_help=True,
    rich_markup_mode=None,
)
app.command()(with_groups(make))


@app.command()
@with_groups
def solve(
    puzzle: Annotated[
        str, Argument(metavar="PUZZLE", help="A Link-a-Pix file; - is standard input.")
    ],
    *,
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Save it solved: .json, .html, .pdf, .png or .svg.",
        ),
    ] = None,
    time_limit: TimeLimit = 60,
    threads: Threads = None,
    printing: PixPrinting,
    json: Json = False,
) -> int:
    """Prove that a puzzle has one solution, several or none.

    It exits with 0 if there is exactly one, 1 if there are several or none, and 3 if time ran out.

    \b
    Example: gridwright pix solve sailboat.json -o key.pdf
    """
    given = api.pix.read_pix(puzzle)
    printing = replace(printing, solution=not (output or "").lower().endswith(".html"))
    if output:
        printing.check(output)
    with status_line("Solving"), cancel_on_interrupt() as cancel:
        result = api.pix.solve_pix(given, time_limit=time_limit, threads=threads, cancel=cancel)
    solved = replace(given, paths=result.paths, difficulty=result.difficulty or "")
    if output and result.paths and (result.status == "unique" or printing.solution):
        printing.save(solved, output, result)
    if json:
        streams.show(streams.as_json(result.to_json()))
    else:
        if result.paths and sys.stdout.isatty():
            from gridwright.cli.terminal import print_picture

            print_picture(solved.picture, sys.stdout, result.cells)
        proof = f"one solution, of {counted(len(result.paths), 'path')}; it is {result.difficulty}"
        verdict = "interrupted" if cancel.is_set() and not result.paths else result.status
        streams.show(f"{verdict}: {result.reason or proof}")
    status = "impossible" if result.status == "ambiguous" else result.status
    return streams.exit_code(status, cancel.is_set())


@app.command()
def site(
    folder: Annotated[str, Argument(metavar="FOLDER", help="Puzzles, as pix make writes them.")],
    base_url: Annotated[str, Option(metavar="URL", help="Where the site will be found.")],
    output: Annotated[
        str, Option("-o", "--output", metavar="FOLDER", help="Write it here.")
    ] = "site",
    title: Title = "Link-a-Pix",
    json: Json = False,
) -> int:
    """Write a gallery of playable puzzles, to put on any file host.

    A puzzle that is not unique, or whose name clashes, is reported and left out.

    \b
    Example: gridwright pix site puzzles --base-url https://example.com/pix/
    """
    with status_line("Starting") as update:
        built = api.pix.build_site(Path(folder), Path(output), base_url, title or "", update)
    for fault in built.faults:
        streams.tell(f"error: {fault}")
    if json:
        pages = [{"title": x.title, "page": x.page, "picture": x.picture} for x in built.cards]
        streams.show(streams.as_json({"folder": output, "puzzles": pages, "errors": built.faults}))
    elif built.cards:
        streams.show(
            f"Wrote {counted(len(built.cards), 'puzzle')} to {Path(output, 'index.html')}."
        )
    return streams.BAD_INPUT if built.faults else streams.DONE
