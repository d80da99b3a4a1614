"""`gridwright clue fill`."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from gridwright import api
from gridwright.api.saving import Destination
from gridwright.cli import streams
from gridwright.cli.clue import Cryptic, noted
from gridwright.cli.clue_options import DifficultyOption
from gridwright.cli.flags import Dialect, Json, Seed
from gridwright.cli.live import ASKING_THE_MODEL, cancel_on_interrupt, status_line
from gridwright.cli.llm_options import ModelOptions
from gridwright.cli.parameters import Argument
from gridwright.cli.saving import SaveOptions, deliver
from gridwright.cli.solve_options import AudienceOption, Language, ListOptions, Store, WordLists
from gridwright.cli.streams import DONE, INTERRUPTED, as_json, tell, warn
from gridwright.model.messages import InputError, counted, listed, tidied
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import check_language


def fill(
    puzzles: Annotated[
        list[str],
        Argument(metavar="PUZZLE", help="A file in any format, or -; or several, or a folder."),
    ],
    *,
    difficulty: DifficultyOption = "medium",
    audience: AudienceOption = "general",
    cryptic: Cryptic = False,
    seed: Seed = None,
    word_list: WordLists = None,
    language: Language = "en",
    store: Store = None,
    asking: ModelOptions,
    saving: SaveOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Draft a clue for each filled entry that has none. Your own clues are kept.

    Without -o it prints the clues and changes no file. Several puzzles share no clue if they can
    help it, and are saved as week-1.ipuz and so on for -o week.ipuz, or as one booklet for a .pdf.

    \b
    Example: gridwright clue fill filled.txt -o puzzle.ipuz
    """
    llm = asking.model()
    lists = ListOptions(word_list, language, store=store, audience=audience)
    destination = saving.destination(json, language, lists.named.files, "across-lite")
    language, clues = check_language(language), api.clues.open_store(store, must_exist=True)
    is_series = len(puzzles) > 1 or Path(puzzles[0]).is_dir()
    opened = (
        _open_series(puzzles, dialect, language)
        if is_series
        else [dialect.open(puzzles[0], language)]
    )
    save = _saver(destination, len(opened) if is_series else None, puzzles)
    words = None if lists.is_default else lists.load()
    drafts, used = [], [x.text for puzzle in opened for x in puzzle.clues.values()]
    with ExitStack() as waiting:
        cancel = waiting.enter_context(cancel_on_interrupt()) if llm else None
        if llm:
            waiting.enter_context(status_line(ASKING_THE_MODEL))
        for puzzle in opened:
            draft = api.clues.draft_clues(
                puzzle,
                clues,
                language=language,
                cryptic=cryptic,
                seed=seed,
                words=words,
                difficulty=difficulty,
                used=used,
                llm=llm,
                cancel=cancel,
            )
            drafts.append(api.clues.with_lengths(draft, words, language) if cryptic else draft)
            used += (draft.puzzle.clues[name].text for name in draft.drafted)
    warn(dict.fromkeys(warning for draft in drafts for warning in draft.warnings))
    save([draft.puzzle for draft in drafts])
    _report(drafts, is_series, json, is_saved=destination is not None)
    return INTERRUPTED if cancel and cancel.is_set() else DONE


def _open_series(places: list[str], dialect: Dialect, language: str) -> list[Puzzle]:
    puzzles, warnings = api.opening.open_all(places, dialect.block, dialect.empty, language)
    warn(warnings)
    if not puzzles:
        raise InputError("there are no puzzle files in this folder", places[0])
    return puzzles


def _saver(
    destination: Destination | None, count: int | None, inputs: list[str]
) -> Callable[[list[Puzzle]], None]:
    """Check the places to save in before the work, and return the function that saves there."""
    targets = [destination] if destination else []
    if destination and count:
        if destination.path is None:
            raise InputError("several puzzles need a name, such as -o week.ipuz")
        if destination.takes_booklet:
            return lambda puzzles: warn(destination.save_booklet(puzzles))
        paths = api.saving.numbered_paths(
            destination.path, count, [("a puzzle", x) for x in inputs]
        )
        targets = [replace(destination, path=path) for path in paths]

    def save(puzzles: list[Puzzle]) -> None:
        for puzzle, target in zip(puzzles, targets, strict=False):
            deliver(puzzle, target)

    return save


def _report(
    drafts: list["api.clues.Draft"], is_series: bool, json: bool, *, is_saved: bool
) -> None:
    accounts = []
    for number, draft in enumerate(drafts, 1):
        records = api.clues.entry_records(draft)
        counts = {"drafted": len(draft.drafted), "left": list(draft.left)}
        accounts.append({**counts, "entries": records, "warnings": list(draft.warnings)})
        if not (json or is_saved):
            streams.show(("\n" if number > 1 else "") + "\n".join(_entry_lines(records)))
        place = f"Puzzle {number} of {len(drafts)}. " if is_series else ""
        tell(place + "\n".join(_draft_summary(draft, records)))
    if json:
        streams.show(as_json({"puzzles": accounts} if is_series else accounts[0]))
    if not is_saved and any(draft.drafted for draft in drafts):
        tell("Nothing was saved; to keep the clues, add -o puzzle.ipuz.")


def _entry_lines(entries: list["api.clues.Record"]) -> list[str]:
    words = [tidied(entry["word"] or "") for entry in entries]
    width = max(map(len, words), default=0)
    return [
        f"{x['name']:>4}  {word:{width}}  {noted(x['clue'] or '', x['source'])}".rstrip()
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
