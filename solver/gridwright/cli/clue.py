"""`gridwright clue`."""

from dataclasses import asdict
from typing import Annotated

from gridwright import api
from gridwright.cli import streams
from gridwright.cli.flags import Dialect, Json, Limit, PuzzleFile, Seed
from gridwright.cli.live import status_line
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.saving import SaveOptions, deliver
from gridwright.cli.solve_options import Language, ListOptions, Store, WordLists
from gridwright.cli.streams import BAD_INPUT, DONE, NO_SOLUTION, as_json, table, tell, warn
from gridwright.model.messages import InputError, counted, listed, tidied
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
    """Add clues from puzzles, from tables of answers and clues, or from WordNet.

    Folders and zips are searched for both. Each source is added whole or not at all.

    \b
    Example: gridwright clue add wordnet my-puzzles/ xd-clues.zip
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
    language: Language = "en",
    store: Store = None,
    json: Json = False,
) -> int:
    """List the clues for a word, best first, with their source and year.

    \b
    Example: gridwright clue show aloe --limit 5
    """
    answer = spell_or_refuse(word, check_language(language))
    found = api.clues.clues_for(
        word, api.clues.open_store(store, needs_clues=True), language, cryptic
    )
    shown = found[: limit or None]
    if cryptic and found and not any(clue["kind"] == "cryptic" for clue in found):
        warn([f"no cryptic clue is stored for {answer}, so these are straight clues"])
    if json:
        streams.show(as_json({"word": answer, "total": len(found), "clues": shown}))
    elif shown:
        streams.show(table([["Source", "Year", "Uses", "Clue"], *map(_clue_row, shown)], 4))
        if len(found) > len(shown):
            tell(f"And {len(found) - len(shown):,} more; --limit 0 lists all.")
    else:
        tell(f"No clue for {answer}.")
    return DONE if found else NO_SOLUTION


def fill(
    puzzle: PuzzleFile,
    *,
    cryptic: Cryptic = False,
    seed: Seed = None,
    word_list: WordLists = None,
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

    lists = ListOptions(word_list, language, store=store)
    destination = saving.destination(json, language, lists.named.files, "across-lite")
    language = check_language(language)
    clues = api.clues.open_store(store, needs_clues=True)
    opened = dialect.open(puzzle, language)
    words = None if lists.is_default else lists.load()
    draft = api.clues.draft_clues(
        opened, clues, language=language, cryptic=cryptic, seed=seed, words=words
    )
    draft = api.clues.with_lengths(draft, words, language) if cryptic else draft
    warn(warnings := api.clues.draft_warnings(draft, clues))
    records = api.clues.entry_records(draft)
    if destination:
        deliver(draft.puzzle, destination)
    if json:
        counts = {"drafted": len(draft.drafted), "left": list(draft.left)}
        streams.show(as_json({**counts, "entries": records, "warnings": warnings}))
    elif not destination:
        streams.show("\n".join(_entry_lines(records)))
    tell("\n".join(_draft_summary(draft, records)))
    if draft.drafted and not destination:
        tell("Nothing was saved; to keep the clues, add -o puzzle.ipuz.")
    return DONE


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
        tell(f"No clues yet in {clues.path}; start with: gridwright clue add wordnet")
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
    line = f"{counted(account.read, 'clue')}{files}, {account.added:,} new."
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
    uses = "" if clue["kind"] == "definition" else str(clue["uses"])
    text = _noted(clue["text"], clue["flaw"])
    return [tidied(clue["source"]), str(clue["year"] or ""), uses, text]


def _entry_lines(entries: list["api.clues.Record"]) -> list[str]:
    words = [tidied(entry["word"] or "") for entry in entries]
    width = max(map(len, words), default=0)
    return [
        f"{x['name']:>4}  {word:{width}}  {_noted(x['clue'] or '', x['source'])}".rstrip()
        for x, word in zip(entries, words, strict=True)
    ]


def _draft_summary(draft: "api.clues.Draft", entries: list["api.clues.Record"]) -> list[str]:
    """The counts, then a line of entries for each reason why some are left."""
    kept = sum(bool(entry["clue"]) for entry in entries) - len(draft.drafted)
    lines = [f"Drafted {counted(len(draft.drafted), 'clue')}, kept {kept}, {len(draft.left)} left."]
    for reason in dict.fromkeys(draft.left.values()):
        left = [tidied(f"{x['name']} {x['word'] or ''}") for x in entries if x["reason"] == reason]
        lines.append(f"{reason.capitalize()}: {listed(left, len(left))}.")
    return lines


def _noted(text: str, note: str | None) -> str:
    return f"{tidied(text)}  [{tidied(note)}]" if note else tidied(text)
