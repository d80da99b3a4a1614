"""`gridwright clue`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gridwright.cli import streams
from gridwright.cli.grid_options import Dialect, Puzzle
from gridwright.cli.groups import with_groups
from gridwright.cli.live import status_line
from gridwright.cli.saving import SaveOptions
from gridwright.cli.shared_options import Json, Limit, Seed
from gridwright.cli.streams import BAD_INPUT, DONE, NO_SOLUTION, as_json, tell, warn
from gridwright.cli.word_options import Language, Store
from gridwright.clues import reports
from gridwright.model.errors import InputError
from gridwright.model.spelling import check_language, spell_or_refuse
from gridwright.model.wording import counted, tidied

if TYPE_CHECKING:
    from gridwright.clues.store import ClueStore

app = typer.Typer(
    help="Collect clues, look them up, and draft a puzzle's.",
    epilog="Example: gridwright clue add wordnet",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Cryptic = Annotated[bool, Option("--cryptic", help="Prefer cryptic clues.")]


@app.command()
def add(
    sources: Annotated[
        list[str], Argument(metavar="SOURCE", help="A file, a folder, a URL, or wordnet.")
    ],
    store: Store = None,
    json: Json = False,
) -> int:
    """Add clues from puzzles, from tables of answers and clues, or from WordNet.

    Folders and zips are searched for both. Each source is added whole or not at all.

    \b
    Example: gridwright clue add wordnet my-puzzles/ xd-clues.zip
    """
    from gridwright.clues.importing import add_clues

    clues = _open(store)
    clues.sources()  # A store that cannot be used gets one line, not one for each source.
    accounts, errors = [], []
    for source in sources:
        try:
            with status_line("Reading") as update:
                accounts.append(add_clues(source, clues, progress=update))
        except InputError as error:
            errors.append(tidied(str(error)))
            tell(f"error: {errors[-1]}")
        else:
            warn(reports.import_warnings(accounts[-1]))
            if not json:
                streams.show(reports.import_line(accounts[-1]))
    if json:
        streams.show(as_json({"sources": list(map(asdict, accounts)), "errors": errors}))
    return BAD_INPUT if errors else DONE


@app.command()
def show(
    word: Annotated[str, Argument(metavar="WORD")],
    limit: Limit = 20,
    cryptic: Cryptic = False,
    language: Language = "en",
    store: Store = None,
    json: Json = False,
) -> int:
    """List the clues for a word, best first, with their source and year.

    \b
    Example: gridwright clue show aloe --limit 5
    """
    from gridwright.cli.terminal import table
    from gridwright.clues.flaws import flaw

    answer = spell_or_refuse(word, check_language(language))
    found = _open(store, needs_clues=True).candidates(word, language=language, cryptic=cryptic)
    records = [
        {**x._asdict(), "kind": x.kind.name.lower(), "flaw": flaw(answer, x.text, x.kind)}
        for x in found
    ]
    shown = sorted(records, key=lambda record: bool(record["flaw"]))[: limit or None]
    if json:
        streams.show(as_json({"word": answer, "total": len(found), "clues": shown}))
    elif shown:
        streams.show(table([["Source", "Year", "Uses", "Clue"], *map(reports.clue_row, shown)], 4))
        if len(found) > len(shown):
            tell(f"And {len(found) - len(shown):,} more; --limit 0 lists all.")
    else:
        tell(f"No clue for {answer}.")
    return DONE if found else NO_SOLUTION


@app.command()
@with_groups
def fill(
    puzzle: Puzzle,
    *,
    cryptic: Cryptic = False,
    seed: Seed = None,
    language: Language = "en",
    store: Store = None,
    saving: SaveOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Draft a clue for each filled entry that has none. Your own clues are kept.

    Without -o it prints the clues and changes no file.

    \b
    Example: gridwright clue fill filled.txt -o puzzle.ipuz
    """
    from gridwright.clues.drafting import draft_clues

    destination = saving.destination(json, language, text="across-lite")
    language = check_language(language)
    clues = _open(store, needs_clues=True)
    opened = dialect.open(puzzle).puzzle
    draft = draft_clues(opened, clues, language=language, cryptic=cryptic, seed=seed)
    records = reports.entry_records(draft)
    if destination:
        destination.save(draft.puzzle)
    if json:
        counts = {"drafted": len(draft.drafted), "left": list(draft.left)}
        streams.show(as_json({**counts, "entries": records}))
    elif not destination:
        streams.show("\n".join(reports.entry_lines(records)))
    tell("\n".join(reports.draft_summary(draft)))
    if draft.drafted and not destination:
        tell("Nothing was saved; to keep the clues, add -o puzzle.ipuz.")
    return DONE


@app.command()
def sources(store: Store = None, json: Json = False) -> int:
    """List what has been added, and say where the store is.

    \b
    Example: gridwright clue sources
    """
    from gridwright.cli.terminal import table

    clues = _open(store)
    found = clues.sources()
    if json:
        streams.show(as_json({"store": str(clues.path), "sources": [x._asdict() for x in found]}))
    elif found:
        rows = [[str(x.number), tidied(x.name), x.added, f"{x.clues:,}"] for x in found]
        streams.show(table([["No.", "Source", "Added", "Clues"], *rows], 3))
        tell(f"The store is {clues.path}.")
    else:
        tell(f"No clues yet in {clues.path}; start with: gridwright clue add wordnet")
    return DONE


@app.command()
def remove(
    names: Annotated[
        list[str], Argument(metavar="SOURCE", help="A name or a number from clue sources.")
    ],
    store: Store = None,
) -> int:
    """Take a source's clues out of the store. The source's own files are not touched.

    \b
    Example: gridwright clue remove wordnet
    """
    from gridwright.clues.queries import source_named
    from gridwright.clues.writing import remove_source

    path = _open(store).path
    for source in dict.fromkeys(source_named(path, name) for name in names):
        with status_line("Removing") as update:
            remove_source(path, source.number, update)
        streams.show(f"Removed {counted(source.clues, 'clue')} of {tidied(source.name)}.")
    return DONE


def _open(path: str | None, *, needs_clues: bool = False) -> "ClueStore":
    from gridwright.clues.queries import require_clues
    from gridwright.clues.store import ClueStore

    store = ClueStore(path)
    if needs_clues:
        require_clues(store.path)
    return store
