"""`gridwright words`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from gridwright import api
from gridwright.cli.flags import Ban, Json, Limit, MinScore, output_option
from gridwright.cli.solve_options import ListOptions, word_files, words_named
from gridwright.cli.streams import DONE, NO_SOLUTION, as_json, show, table, tell, warn
from gridwright.model.messages import counted


def search(
    pattern: Annotated[
        str, Argument(metavar="PATTERN", help=". or ? is a letter, * any run, [AE] a choice.")
    ],
    lists: ListOptions,
    min_score: MinScore = None,
    limit: Limit = 0,
    json: Json = False,
) -> int:
    """List the words that match a pattern, best first.

    \b
    Example: gridwright words search 'C.T*' --min-score 50 --limit 20
    """
    words = lists.load(min_score)
    found = words.search(pattern, min_score)[: limit or None]
    if json:
        show(as_json({"words": api.words.described(words, found)}))
    elif found:
        show("\n".join(f"{word};{score}" for word, score in found))
    else:
        tell("No word matches.")
    return DONE if found else NO_SOLUTION


def stats(lists: ListOptions, json: Json = False) -> int:
    """Count the words by length and by score.

    \b
    Example: gridwright words stats -w mine.txt
    """
    summary = api.words.statistics(lists.load())
    if json:
        show(as_json(summary))
        return DONE
    show(
        f"{counted(summary['words'], 'word')} in the letters {summary['alphabet']}\n"
        f"Scores {summary['min_score']} to {summary['max_score']}, "
        f"mean {summary['mean_score']:.1f}\n"
    )
    rows = [["Length", "Words", *(f"{floor} and up" for floor in summary["floors"])]]
    for length, counts in summary["lengths"].items():
        rows.append([str(length), *(f"{count:,}" for count in counts)])
    show(table(rows, text_columns=0))
    return DONE


def merge(
    lists: ListOptions,
    output: Annotated[str | None, output_option("Save it as text or .gz.")] = None,
    min_score: MinScore = None,
    ban: Ban = None,
    spaced: Annotated[
        bool, Option("--spaced", help="Write the breaks between words: PLOT TWIST;85.")
    ] = False,
) -> int:
    """Write the lists as one, in lines of WORD;SCORE. A name ending in .gz is compressed.

    \b
    Example: gridwright words merge -w mine.txt -w default --ban banned.txt -o merged.txt
    """
    # A list may be merged into itself, and then gets a backup.
    inputs = [*replace(lists.named, paths=()).files, *word_files(ban)]
    path = api.saving.text_file(output, inputs, [".gz"]) if output and output != "-" else None
    words = lists.load(min_score)
    lines = api.words.merged(words, min_score, words_named(ban, words.language), spaced=spaced)
    if path is None:
        show("\n".join(lines))
    else:
        warn(api.saving.save_text(path, "".join(f"{line}\n" for line in lines)))
        tell(f"Wrote {counted(len(lines), 'word')} to {path}.")
    return DONE
