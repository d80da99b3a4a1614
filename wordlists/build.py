"""Build the shipped lists, their glossary and their audiences. README.md explains the rules."""

import argparse
import gzip
import sys

from inputs import FOLDER, Labels, content_of, read_earlier, read_labels, read_nediger
from lexicon import SCOWL_FOLDER, WORDNET_FOLDER, Lexicon, grid_spelling, read_lexicon
from readings import Reader
from scoring import GOOD, Evidence, score_of
from spellings import NationalSpellings

from gridwright.clues import bank
from gridwright.words.audience import Marks
from gridwright.words.glossary import line_of
from gridwright.words.reading import Reading

_OTHER_COUNTRY = 35  # The most that COLOR scores in the British list, or COLOUR in the default.
_EVERYDAY_SIZE = 35
_GRAVITY = ["clean", "mature", "unfit"]


def build_files() -> dict[str, list[str]]:
    """Return the lines of each file."""
    lexicon, labels = read_lexicon(), read_labels()
    nediger, earlier = read_nediger(), read_earlier()
    clued = bank.clued_answers(bank.Readers())
    reader, national = Reader(lexicon, earlier, labels), NationalSpellings(lexicon)
    spellings = {entry: x.reading.spelling for entry, x in earlier.items()} | labels.spellings
    spellings |= {entry: listing.spelling for entry, listing in nediger.items()}
    readings = {entry: reader.reading(spelling) for entry, spelling in spellings.items()}

    def score(entry: str, is_british: bool = False) -> int:
        tier = nediger[entry].tier if entry in nediger else None
        if is_british and tier == "last-resort":  # Nediger marks it down only for its spelling.
            tier = "usable"
        known = earlier[entry].score if entry in earlier else None
        return score_of(
            Evidence(readings[entry], labels.grades.get(entry), tier, known, entry in clued),
            lexicon,
        )

    default = {entry: score(entry) for entry in readings}
    british, twins = dict[str, int](), dict[str, str]()
    for entry, spelling in spellings.items():
        if national.is_british(spelling):
            twins[entry] = twin = grid_spelling(national.in_american(spelling))
            is_twinned = twin != entry and twin in default
            british[entry] = score(twin) if is_twinned else score(entry, is_british=True)
            default[entry] = min(default[entry], _OTHER_COUNTRY)
    for entry, spelling in spellings.items():
        if national.is_american(spelling):
            british[entry] = min(default[entry], _OTHER_COUNTRY)
            respelled = national.in_british(spelling)
            if default[entry] >= GOOD and not national.is_american(respelled):
                twin = grid_spelling(respelled)
                british[twin], twins[twin] = max(default[entry], default.get(twin, 0)), entry
                readings.setdefault(twin, reader.reading(respelled))
    readings |= {word.upper(): Reading(word, "word", (word.upper(),), 100) for word in "aI"}
    differing = {entry: x for entry, x in british.items() if x != default.get(entry)}
    return {
        "default.dict.gz": [f"{entry};{default[entry]}" for entry in sorted(default)],
        "british.dict.gz": [f"{entry};{differing[entry]}" for entry in sorted(differing)],
        "glossary.tsv.gz": [line_of(readings[entry]) for entry in sorted(readings)],
        "spellings.tsv": spelling_lines(national, twins, default),
        "audiences.tsv.gz": mark_for_audiences(readings, twins, labels, lexicon).lines(),
    }


def spelling_lines(
    national: NationalSpellings, twins: dict[str, str], default: dict[str, int]
) -> list[str]:
    """Pair American spellings with British ones: words for clues, and answers in capitals."""
    pairs = {(american.lower(), british.lower()) for american, british in national.pairs()}
    pairs |= {(x, british) for british, x in twins.items() if default.get(x, 0) >= GOOD}
    return [f"{american}\t{british}" for american, british in sorted(pairs)]


def mark_for_audiences(
    readings: dict[str, Reading], twins: dict[str, str], labels: Labels, lexicon: Lexicon
) -> Marks:
    """An entry's own label counts, or else its other spelling's, or else those of its words."""
    by_word = labels.subjects_of_words
    subjects = dict(labels.subjects)
    known, plain = set[str](), set[str]()
    for entry, reading in readings.items():
        twin = twins.get(entry, entry)
        subject = subjects.get(entry) or subjects.get(twin)
        of_words = (by_word.get(word, "clean") for word in reading.words)
        subjects[entry] = subject or max(of_words, key=_GRAVITY.index)
        grade = labels.grades.get(entry, labels.grades.get(twin, 0))
        if subjects[entry] != "clean" or grade < 2:
            continue
        if not labels.known_to_children.isdisjoint((entry, twin)):
            known.add(entry)
        elif grade >= 3 and _is_plain_word(reading, lexicon) and twin not in labels.too_hard:
            plain.add(entry)
    return Marks(
        unfit=frozenset(entry for entry, subject in subjects.items() if subject == "unfit"),
        mature=frozenset(entry for entry, subject in subjects.items() if subject == "mature"),
        known=frozenset(known),
        plain=frozenset(plain),
        unfit_words=frozenset(word for word in by_word if by_word[word] == "unfit"),
        mature_words=frozenset(word for word in by_word if by_word[word] == "mature"),
    )


def _is_plain_word(reading: Reading, lexicon: Lexicon) -> bool:
    is_word = reading.kind in ("word", "inflection")
    return is_word and lexicon.words[reading.words[0]] <= _EVERYDAY_SIZE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if a file is out of date"
    )
    arguments = parser.parse_args()
    if not (SCOWL_FOLDER.is_dir() and WORDNET_FOLDER.is_dir()):
        sys.exit("The build needs two Debian packages: apt-get install scowl wordnet-base")
    for name, lines in build_files().items():
        path, content = FOLDER / name, "".join(f"{line}\n" for line in lines).encode()
        is_packed = path.suffix == ".gz"
        if not arguments.check:  # Without a time in it, equal content gives equal bytes.
            path.write_bytes(gzip.compress(content, mtime=0) if is_packed else content)
        elif not path.exists() or content_of(path) != content:
            sys.exit(f"{name} is out of date: run python wordlists/build.py")
        print(f"{name} is up to date")


if __name__ == "__main__":
    main()
