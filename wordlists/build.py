"""Build the shipped lists and their glossary. README.md explains the rules."""

import argparse
import gzip
import hashlib
import sys
from pathlib import Path

from attestation import Attestation
from candidates import Splitter
from language_model import likelihoods_of
from lexicon import SCOWL_FOLDER, WORDNET_FOLDER, Lexicon, read_lexicon
from offensive import OffenceDetector, Tone, is_grim
from phrases import PhraseJudge
from reader import Reader
from scoring import COARSE, GOOD, NEARLY_GOOD, USABLE, score_entry
from speech import Speech

from gridwright.words.glossary import line_of, words_in
from gridwright.words.reading import Reading

FOLDER = Path(__file__).parent
SOURCE = FOLDER / "collaborative-2022-03-07.dict.gz"
SOURCE_SHA256 = "b7459e0005717a06df2dee9aa3397ec5ffd846f2e960971f3d37e75015347713"

_ADDED_SIZE, _ADDED_BRITISH_SIZE = 50, 60  # SCOWL's words up to these join the source's.
_EVERYDAY_SIZE = 35
_LONGEST_READ, _LONGEST_DOUBTFUL_READ, _SHORT = 21, 15, 5
_UNJUDGED_PHRASE = 20  # Its familiarity.
_OTHER_COUNTRY = 35  # The score of COLOR in the British list.


def read_source() -> dict[str, int]:
    content = gzip.decompress(SOURCE.read_bytes())
    if hashlib.sha256(content).hexdigest() != SOURCE_SHA256:
        sys.exit(f"{SOURCE.name} is not the expected source: its SHA-256 differs.")
    pairs = (line.split(";") for line in content.decode("ascii").splitlines())
    # An entry with digits is dropped whole: R2D2 must not become RD.
    return {entry: int(score) for entry, score in pairs if entry.isalpha() and len(entry) >= 2}


def additions(lexicon: Lexicon) -> dict[str, int]:
    """Common words, in case the source lacks them."""
    words = [x for x, size in lexicon.words.items() if size <= _ADDED_SIZE]
    words += [x for x, size in lexicon.british.items() if size <= _ADDED_BRITISH_SIZE]
    return {word: NEARLY_GOOD for word in words if word.isalpha() and len(word) > 2}


def is_worth_reading(entry: str, score: int, lexicon: Lexicon, speech: Speech) -> bool:
    """The language model is slow, so it is spared the entries that will stay weak."""
    if len(entry) > (_LONGEST_READ if score >= GOOD else _LONGEST_DOUBTFUL_READ) or score < USABLE:
        return False
    is_known = lexicon.words[entry] <= 60 or entry.lower() in speech.words
    return score >= NEARLY_GOOD or is_known or len(entry) <= _SHORT


def read_entries(
    source: dict[str, int], lexicon: Lexicon
) -> tuple[dict[str, Reading], dict[str, float]]:
    """Each entry's reading, and the merits of the phrases."""
    speech = Speech()
    splitter = Splitter(lexicon, speech, source)
    candidates = {entry: splitter.candidates(entry) for entry in source}
    texts = set[str]()
    for entry, score in source.items():
        if is_worth_reading(entry, score, lexicon, speech):
            texts.update(candidates[entry], splitter.halves(entry) * (lexicon.words[entry] <= 60))
    likelihoods = likelihoods_of(texts.union(*map(str.split, texts)))
    reader = Reader(lexicon, speech, splitter, likelihoods)
    spellings = {entry: reader.spelling(entry, candidates[entry]) for entry in source}
    phrases = {
        entry: text
        for entry, text in spellings.items()
        if " " in (spaced := text.replace("-", " ")) and spaced in likelihoods
    }
    judge = PhraseJudge(phrases, source, reader, lexicon, speech, likelihoods)
    print(f"Well-known phrases outrank made-up ones in {judge.separation():.0%} of pairs.")
    merits, readings = judge.merits(), {}
    for entry, text in spellings.items():
        words = words_in(text, "en")
        if len(words) == 1:
            familiarity = reader.familiarity(text)
        else:
            familiarity = round(15 + 80 * merits[entry]) if entry in merits else _UNJUDGED_PHRASE
        kind, parts = reader.kind(entry, text), tuple(reader.parts(text))
        readings[entry] = Reading(text, kind, words, familiarity, parts)
    return readings, merits


def build_files() -> dict[str, list[str]]:
    """The lines of each."""
    lexicon, given = read_lexicon(), read_source()
    source = additions(lexicon) | given
    readings, merits = read_entries(source | {"A": 0, "I": 0}, lexicon)
    attestation, detector = Attestation(lexicon, source), OffenceDetector(lexicon)
    default, british = {}, {}
    for entry in sorted(source):
        if (tone := detector.tone(entry)) is Tone.OFFENSIVE:
            del readings[entry]
            continue
        is_british, reading = entry in lexicon.british, readings[entry]
        opinion = max(source[entry], NEARLY_GOOD) if is_british else source[entry]
        if is_british and lexicon.british[entry] <= _ADDED_SIZE:
            opinion = max(opinion, GOOD + 20)  # The source marks them down only as foreign.
        score = score_entry(reading, opinion, merits.get(entry), attestation)
        if tone is Tone.COARSE:
            score = min(score, COARSE)
        elif is_grim(reading.words):
            score = min(score, GOOD if opinion >= GOOD else NEARLY_GOOD)
        default[entry] = score
        if is_british:
            is_everyday = lexicon.british[entry] <= _EVERYDAY_SIZE
            british[entry], default[entry] = score, min(score, GOOD if is_everyday else NEARLY_GOOD)
        elif any(word in lexicon.american for word in reading.words):
            british[entry] = min(score, _OTHER_COUNTRY)
    return {
        "default.dict.gz": [f"{entry};{score}" for entry, score in default.items()],
        "british.dict.gz": [f"{x};{score}" for x, score in british.items() if score != default[x]],
        "glossary.tsv.gz": [line_of(readings[entry]) for entry in sorted(readings)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if a file is out of date"
    )
    arguments = parser.parse_args()
    if not (SCOWL_FOLDER.is_dir() and WORDNET_FOLDER.is_dir()):
        sys.exit("The build needs two Debian packages: apt-get install scowl wordnet-base")
    for name, lines in build_files().items():
        path, content = FOLDER / name, "".join(f"{line}\n" for line in lines).encode("ascii")
        if not arguments.check:
            path.write_bytes(gzip.compress(content, mtime=0))  # Equal content gives equal bytes.
        elif not path.exists() or gzip.decompress(path.read_bytes()) != content:
            sys.exit(f"{name} is out of date: run python wordlists/build.py")
        print(f"{name} is up to date: {len(lines):,} entries")


if __name__ == "__main__":
    main()
