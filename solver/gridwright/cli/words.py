"""`gridwright words`."""

import re
import sys
from dataclasses import dataclass, replace
from typing import Annotated, Any

from gridwright import api
from gridwright.cli.flags import Ban, Json, Limit, Many, MinScore, output_option
from gridwright.cli.live import status_line
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.solve_options import Language, ListOptions, word_files, words_named
from gridwright.cli.streams import DONE, NO_SOLUTION, as_json, show, table, tell, warn
from gridwright.model.messages import InputError, counted, listed, one_line, quoted
from gridwright.model.spelling import check_language

Spaced = Annotated[bool, Option("--spaced", help="Write the breaks between words: PLOT TWIST;85.")]
Entries = Annotated[
    list[str], Argument(metavar="WORD", help="A word, a phrase in quotes, or a file of them.")
]
Text = str | None


@dataclass(frozen=True)
class Filters:
    regex: Annotated[
        Text, Option(metavar="R", help="A regular expression, found anywhere in the letters.")
    ] = None
    anagram: Annotated[Text, Option(metavar="W", help="These letters, in any order.")] = None
    hidden: Annotated[
        Many, Option(metavar="WORDS", help="One of these runs across a word break: A,B or a file.")
    ] = None
    begins: Annotated[Many, Option(metavar="WORDS", help="One of these is its first word.")] = None
    ends: Annotated[Many, Option(metavar="WORDS", help="One of these is its last word.")] = None
    added: Annotated[
        Text, Option(metavar="LETTERS", help="It is another entry with these added; . is any.")
    ] = None
    dropped: Annotated[
        Text, Option(metavar="LETTERS", help="It is another entry with these dropped.")
    ] = None
    changed: Annotated[
        Text, Option(metavar="OLD=NEW", help="It is another entry with these changed, as in A=O.")
    ] = None
    length: Annotated[Many, Option(metavar="N", help="So many letters: 15, 9-11 or 11,13.")] = None

    def query(self, language: str) -> dict[str, Any]:
        query: dict[str, Any] = {"regex": self.regex, "anagram": self.anagram}
        for name in ("hidden", "begins", "ends"):
            query[name] = words_named(getattr(self, name), check_language(language))
            if getattr(self, name) and not query[name]:
                raise InputError(f"--{name} needs a word")
        return query | {"change": self._change(), "lengths": self._lengths()}

    def _change(self) -> tuple[str, str] | None:
        changes = [("", self.added)] if self.added is not None else []
        changes += [(self.dropped, "")] if self.dropped is not None else []
        if self.changed is not None:
            old, sign, new = (".=." if self.changed == "." else self.changed).partition("=")
            if not (sign and old and new):
                raise InputError(f"expected a change such as A=O, not {quoted(self.changed)}")
            changes.append((old, new))
        if len(changes) > 1:
            raise InputError("choose one of --added, --dropped and --changed")
        return changes[0] if changes else None

    def _lengths(self) -> list[int]:
        lengths: list[int] = []
        for text in ",".join(self.length).split(",") if self.length else ():
            ends = re.fullmatch(r" *([1-9][0-9]{0,2})(?: *- *([0-9]{1,3}))? *", text)
            if not ends or int(ends[2] or ends[1]) < int(ends[1]):
                raise InputError(f"expected a length such as 15 or 9-11, not {quoted(text)}")
            lengths += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
        return lengths


def search(
    pattern: Annotated[
        Text, Argument(metavar="PATTERN", help=". or ? is a letter, * any run, [AE] a choice.")
    ] = None,
    *,
    filters: Filters,
    by_length: Annotated[
        bool, Option("--by-length", help="Group them by length; --limit is then for each.")
    ] = False,
    spaced: Spaced = False,
    lists: ListOptions,
    min_score: MinScore = None,
    limit: Limit = 0,
    json: Json = False,
) -> int:
    """List the entries that pass every test given, best first.

    \b
    Example: gridwright words search --hidden etna --length 9-15 --by-length --limit 5
    """
    if pattern is None and filters == Filters():
        raise InputError("give a pattern such as 'C.T*', or an option such as --anagram")
    query = filters.query(lists.language) | {"pattern": pattern, "min_score": min_score}
    words = lists.load(min_score)
    found = api.words.search_words(words, limit=limit or None, by_length=by_length, **query)
    if json:
        show(as_json({"words": api.words.described(words, found)}))
        return DONE if found else NO_SOLUTION
    if not found:
        tell("No word matches.")
        return NO_SOLUTION
    spaced |= sys.stdout.isatty() and bool(filters.hidden or filters.begins or filters.ends)
    for length, group in (api.words.grouped(found) if by_length else {0: found}).items():
        heading = [f"# {counted(length, 'letter')}"] * by_length
        show("\n".join(heading + api.words.lines_of(words, group, spaced=spaced)))
    return DONE


def add(
    entries: Entries,
    score: Annotated[
        int | None, Option(metavar="N", help="By default 50, unless it has a better one.")
    ] = None,
    language: Language = "en",
) -> int:
    """Put words in your personal list, or score them anew. Type phrases with their breaks.

    \b
    Example: gridwright words add "plot twist" rizz --score 85
    """
    scores = _named(entries, language)
    scores = scores if score is None else dict.fromkeys(scores, score)
    return _done("Added", api.personal.add_words(scores, language))


def ban(entries: Entries, language: Language = "en") -> int:
    """Keep words out of every fill, whichever of your lists has them.

    \b
    Example: gridwright words ban ese ere
    """
    return _done("Banned", api.personal.ban_words(_named(entries, language), language))


def remove(entries: Entries, language: Language = "en") -> int:
    """Take words out of your personal list. That undoes add and ban.

    \b
    Example: gridwright words remove ese
    """
    removed, strangers = api.personal.remove_words(_named(entries, language), language)
    advice = "to keep a word out of fills: gridwright words ban"
    warn([f"your personal list has no {listed(strangers)}; {advice}"] * bool(strangers))
    return _done("Removed", removed) if removed else DONE


def use(
    lists: Annotated[
        Many, Argument(metavar="LIST", help="A file, default, british or classic.")
    ] = None,
    language: Language = "en",
) -> int:
    """Choose the lists under your personal one. The first one's score wins.

    Each language has its own choice. Without a list, it says what is in use and where your list
    is kept.

    \b
    Example: gridwright words use mine.txt default
    """
    if lists:
        with status_line("Reading the word list"):
            warn(api.personal.use_lists(lists, language))
    remembered = api.personal.remembered(language)
    show(one_line(f"Commands use {remembered}. It is kept in {remembered.file}."))
    return DONE


def _named(entries: list[str], language: str) -> dict[str, int | None]:
    scores, warnings = api.personal.entries_named(entries, language)
    warn(warnings)
    if not scores:
        raise InputError("there are no words in it", entries[0])
    return scores


def _done(verb: str, words: list[str]) -> int:
    warn(api.personal.encoding_warnings())
    show(one_line(f"{verb} {listed(words)}; your list is {api.personal.personal_list_file()}."))
    return DONE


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
    spaced: Spaced = False,
    by_frequency: Annotated[
        bool, Option("--by-frequency", help="Score the unscored words by how common they are.")
    ] = False,
) -> int:
    """Write the lists as one, in lines of WORD;SCORE. A name ending in .gz is compressed.

    \b
    Example: gridwright words merge -w mine.txt -w default --ban banned.txt -o merged.txt
    """
    # A list may be merged into itself, and then gets a backup.
    inputs = [*replace(lists.named, paths=()).files, *word_files(ban)]
    path = api.saving.text_file(output, inputs, [".gz"]) if output and output != "-" else None
    words = lists.load(min_score, by_frequency=by_frequency)
    banned = words_named(ban, words.language)
    lines = api.words.merged(words, min_score, banned, spaced=spaced, accented=by_frequency)
    if path is None:
        show("\n".join(lines))
    else:
        warn(api.saving.save_text(path, "".join(f"{line}\n" for line in lines)))
        tell(f"Wrote {counted(len(lines), 'word')} to {path}.")
    return DONE
