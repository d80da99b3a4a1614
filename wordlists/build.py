"""Build default.dict.gz from the Collaborative Word List. README.md explains the rules."""

import argparse
import gzip
import hashlib
import sys
from pathlib import Path

from attestation import Attestation
from lexicon import SCOWL_FOLDER, WORDNET_FOLDER, read_lexicon
from offensive import OffenceDetector, Tone
from scoring import COARSE, score_entry

SOURCE = Path(__file__).with_name("collaborative-2022-03-07.dict.gz")
SOURCE_SHA256 = "b7459e0005717a06df2dee9aa3397ec5ffd846f2e960971f3d37e75015347713"
DEFAULT_LIST = Path(__file__).with_name("default.dict.gz")


def read_source() -> dict[str, int]:
    content = gzip.decompress(SOURCE.read_bytes())
    if hashlib.sha256(content).hexdigest() != SOURCE_SHA256:
        sys.exit(f"{SOURCE.name} is not the expected source: its SHA-256 differs.")
    pairs = (line.split(";") for line in content.decode("ascii").splitlines())
    # An entry with digits is dropped whole: R2D2 must not become RD.
    return {entry: int(score) for entry, score in pairs if entry.isalpha() and len(entry) >= 2}


def build_list() -> bytes:
    source = read_source()
    lexicon = read_lexicon()
    attestation = Attestation(lexicon, source)
    detector = OffenceDetector(lexicon)
    lines = []
    for entry in sorted(source):
        tone = detector.tone(entry)
        if tone is not Tone.OFFENSIVE:
            score = score_entry(entry, source[entry], attestation)
            lines.append(f"{entry};{min(score, COARSE) if tone is Tone.COARSE else score}\n")
    return "".join(lines).encode("ascii")


def write_list(content: bytes) -> None:
    # No time or name in the header, so that equal content gives equal bytes.
    with DEFAULT_LIST.open("wb") as file, gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
        packed.write(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if the list is out of date"
    )
    arguments = parser.parse_args()
    if not (SCOWL_FOLDER.is_dir() and WORDNET_FOLDER.is_dir()):
        sys.exit("The build needs two Debian packages: apt-get install scowl wordnet-base")
    content = build_list()
    if not arguments.check:
        write_list(content)
    elif not DEFAULT_LIST.exists() or gzip.decompress(DEFAULT_LIST.read_bytes()) != content:
        sys.exit(f"{DEFAULT_LIST.name} is out of date: run python wordlists/build.py")
    print(f"{DEFAULT_LIST.name} is up to date: {len(content.splitlines()):,} entries")


if __name__ == "__main__":
    main()
