"""`gridwright criss-cross`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from gridwright import api
from gridwright.api import Options
from gridwright.api.saving import Destination, Inputs
from gridwright.cli import flags
from gridwright.cli.clue_options import ClueOptions
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.saving import SaveOptions, deliver
from gridwright.cli.series import Count, Run
from gridwright.cli.solve_options import AudienceOption, Language, SolveOptions, Store, WordLists
from gridwright.cli.streams import warn
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError

_KEY_ADVICE = "That file is the worksheet. For its key too, add --key key.pdf."


def criss_cross(
    words: Annotated[
        str,
        Argument(metavar="WORDS", help="Words, with or without clues: text, a spreadsheet, or -."),
    ],
    *,
    size: flags.Size = None,
    word_bank: Annotated[
        bool | None,
        Option("--word-bank/--no-word-bank", help="Show the answers; by default, if clues lack."),
    ] = None,
    key: Annotated[str | None, Option(metavar="FILE", help="Save the answer key too.")] = None,
    count: Count = None,
    language: Language = "en",
    word_list: WordLists = None,
    audience: AudienceOption = "general",
    clue_options: ClueOptions,
    store: Store = None,
    time_limit: flags.TimeLimit = None,
    threads: flags.Threads = None,
    seed: flags.Seed = None,
    first: flags.First = False,
    saving: SaveOptions,
    json: flags.Json = False,
) -> int:
    """Join your own words, and no others, into one figure: a worksheet for a class.

    --size is the most that it may take. The same words and --seed give the same layout, and
    --count a different one for each desk. An English word without a clue gets one from the bank.
    A word list only tells where a phrase's breaks are.

    \b
    Example: gridwright criss-cross weather.txt --title Weather -o sheet.pdf --key key.pdf
    """
    began, lists = time.perf_counter(), SolveOptions(word_list, language, audience=audience)
    bounds = None if size is None else flags.parse_size(size)
    options = Options(first=first, time_limit=time_limit, threads=threads, seed=seed or 0)
    pairs, title, notes = api.criss_crossing.read_vocabulary(words)
    warn(notes)
    spellings = lists.load() if word_list or audience != "general" else None
    if word_list and spellings:
        pairs = api.criss_crossing.with_breaks(pairs, spellings)
    inputs = [*lists.inputs, ("your list of words", words)]
    target = saving.target(json, lists, inputs=inputs)
    answers = _key_of(key, saving, json, language, inputs, count)
    run = Run(count, target, inputs, json, began, key_advice="" if key else _KEY_ADVICE)

    clueing = clue_options.clueing(target, json, store, ())

    def make(options: Options, unlike: list[Grid]) -> "api.criss_crossing.CrissCross":
        with run.controls() as live:
            result = api.criss_crossing.criss_cross(
                pairs,
                options,
                size=bounds,
                language=language,
                word_bank=word_bank,
                unlike=unlike,
                clueing=clueing,
                spellings=spellings,
                **live,
            )
        return replace(result, puzzle=replace(result.puzzle, title=title))

    def remark(result: "api.criss_crossing.CrissCross") -> None:
        if answers and count:
            run.warn_once(answers.save_booklet([one.puzzle for one in run.finished]))
        elif answers:
            deliver(result.puzzle, answers)

    return run.through(api.criss_crossing.versions(make, options, count or 1), remark)


def _key_of(
    name: str | None,
    saving: SaveOptions,
    json: bool,
    language: str,
    inputs: Inputs,
    count: int | None,
) -> Destination | None:
    if name is None:
        return None
    if name == "-" or (saving.output and Path(name).resolve() == Path(saving.output).resolve()):
        raise InputError("the key needs a file of its own", name)
    solved = replace(
        saving, output=name, solution=True, format=None, manuscript=False, contact=None
    )
    destination = solved.destination(json, language, inputs)
    if count and destination and not destination.takes_booklet:
        raise InputError("the keys of several layouts are saved as one .pdf", name)
    return destination
