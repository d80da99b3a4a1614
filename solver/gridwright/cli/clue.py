"""`gridwright clue`."""

from dataclasses import asdict
from typing import Annotated

from gridwright import api
from gridwright.cli import streams
from gridwright.cli.flags import Json, Limit
from gridwright.cli.live import status_line
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.solve_options import AudienceOption, Language, Store
from gridwright.cli.streams import BAD_INPUT, DONE, NO_SOLUTION, as_json, table, tell, warn
from gridwright.model.messages import InputError, counted, tidied
from gridwright.model.spelling import check_language, spell_or_refuse

_FAILURES_SHOWN = 10

Cryptic = Annotated[bool, Option("--cryptic", help="Prefer cryptic clues.")]


def add(
    sources: Annotated[
        list[str], Argument(metavar="SOURCE", help="A file, a folder, a URL, or wordnet.")
    ],
    language: Language = "en",
    store: Store = None,
    json: Json = False,
) -> int:
    """Add clues from puzzles or from tables of answers and clues, or definitions from WordNet.

    Folders and zips are searched for both. Each source is added whole or not at all.

    \b
    Example: gridwright clue add my-puzzles/ xd-clues.zip
    """

    clues = api.clues.open_store(store)
    clues.sources()  # A store that cannot be used gets one line, not one for each source.
    accounts, errors = [], []
    for source in sources:
        try:
            with status_line("Reading") as update:
                accounts.append(
                    api.clues.add_clues(source, clues, language=language, progress=update)
                )
        except InputError as error:
            errors.append(tidied(str(error)))
            tell(f"error: {errors[-1]}")
        else:
            warn(_import_warnings(accounts[-1]))
            if not json:
                streams.show(_import_line(accounts[-1]))
    if json:
        records = [{x: y for x, y in asdict(one).items() if x != "first_rows"} for one in accounts]
        streams.show(as_json({"sources": records, "errors": errors}))
    return BAD_INPUT if errors else DONE


def show(
    word: Annotated[str, Argument(metavar="WORD")],
    limit: Limit = 20,
    cryptic: Cryptic = False,
    audience: AudienceOption = "general",
    language: Language = "en",
    store: Store = None,
    json: Json = False,
) -> int:
    """List your clues for a word, then those that come with Gridwright, then any definitions.

    \b
    Example: gridwright clue show aloe --limit 5
    """
    answer = spell_or_refuse(word, check_language(language))
    clues = api.clues.open_store(store, must_exist=True)
    found = api.clues.clues_for(word, clues, language, cryptic, audience)
    shown = found[: limit or None]
    if cryptic and found and not any(clue["kind"] == "cryptic" for clue in found):
        warn([f"no cryptic clue is stored for {answer}, so these are straight clues"])
    if json:
        streams.show(as_json({"word": answer, "total": len(found), "clues": shown}))
    elif shown:
        streams.show(table([["Source", "Year", "Uses", "Kind", "Clue"], *map(_clue_row, shown)], 5))
        if len(found) > len(shown):
            tell(f"And {len(found) - len(shown):,} more; --limit 0 lists all.")
    else:
        tell(f"No clue for {answer}.")
    return DONE if found else NO_SOLUTION


def sources(store: Store = None, json: Json = False) -> int:
    """List what has been added, and say where the store is.

    \b
    Example: gridwright clue sources
    """
    clues = api.clues.open_store(store)
    found = clues.sources()
    if json:
        streams.show(as_json({"store": str(clues.path), "sources": [x._asdict() for x in found]}))
    elif found:
        rows = [[str(x.number), tidied(x.name), x.added, f"{x.clues:,}"] for x in found]
        streams.show(table([["No.", "Source", "Added", "Clues"], *rows], 3))
        tell(f"The store is {clues.path}.")
    else:
        tell(f"No clues yet in {clues.path}. Those that come with Gridwright need no store.")
    return DONE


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

    with status_line("Removing") as update:
        for source in api.clues.remove_sources(names, api.clues.open_store(store), update):
            streams.show(f"Removed {counted(source.clues, 'clue')} of {tidied(source.name)}.")
    return DONE


def _import_line(account: "api.clues.Imported") -> str:
    files = f" in {counted(account.files, 'file')}" if account.files > 1 else ""
    noun = "definition" if account.are_definitions else "clue"
    line = f"{counted(account.read, noun)}{files}, {account.added:,} new."
    if account.other_files:
        line += f" Passed over {counted(account.other_files, 'other file')}."
    return f"{tidied(account.source)}: {line}"


def _import_warnings(account: "api.clues.Imported") -> list[str]:
    warnings: list[str] = account.failures[:_FAILURES_SHOWN]
    if more := len(account.failures) - len(warnings):
        warnings.append(f"and {counted(more, 'more bad file')}; --json lists them")
    if account.skipped:
        skipped = f"skipped {counted(account.skipped, 'row')}: {', '.join(account.first_skips)}"
        warnings.append(f"{tidied(account.source)}: {skipped}")
    return [*api.clues.first_rows_of(account), *warnings, *account.warnings]


def _clue_row(clue: "api.clues.Record") -> list[str]:
    uses = "" if clue["kind"] == "definition" or clue["level"] else str(clue["uses"])
    kind = clue["level"] or ("" if clue["kind"] == "ordinary" else clue["kind"])
    text = noted(clue["text"], clue["flaw"])
    return [tidied(clue["source"]), str(clue["year"] or ""), uses, kind, text]


def noted(text: str, note: str | None) -> str:
    return f"{tidied(text)}  [{tidied(note)}]" if note else tidied(text)
