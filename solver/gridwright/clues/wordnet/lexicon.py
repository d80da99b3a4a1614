"""Finding a WordNet in a folder or an archive, and parsing the files that wndb(5) describes."""

import os
import re
import sys
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gridwright.model.messages import InputError
from gridwright.system.archives import open_member
from gridwright.system.text import MEGABYTE, read_bytes

URL = "https://wordnetcode.princeton.edu/wn3.1.dict.tar.gz"
SHA256 = "3f7d8be8ef6ecc7167d39b10d66954ec734280b5bdcd57f7d9eafe429d11c22a"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYSTEM_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
)

_NEEDED = {f"{kind}.{part}" for kind in ("data", "index") for part in PARTS_OF_SPEECH.values()}
_WANTED = _NEEDED | {"cntlist.rev", *(f"{part}.exc" for part in PARTS_OF_SPEECH.values())}
_MAX_FILE = 64 * MEGABYTE

Files = dict[str, bytes]

KIND_OF, INSTANCE_OF, SIMILAR, OPPOSITE, DERIVED, USAGE = "@", "@i", "&", "!", "\\", ";u"
FIELD = ";c"  # Leads to a subject such as law or botany.
LIVING, PEOPLE = (5, 20), 18  # Topics: of animals and plants, and of persons.
_KEPT_LINKS = {KIND_OF, INSTANCE_OF, SIMILAR, OPPOSITE, DERIVED, USAGE, FIELD}
_SENSE_KEY_PARTS = dict(zip("12345", "nvara", strict=True))
_LONGEST_TEXT, _HIGHEST_COUNT = 2000, 10**9  # Far beyond any release.


def installed() -> Path | None:
    """The first WordNet on this computer: a folder, or NLTK's zip."""
    for place in _places():
        if os.path.isfile(place if place.suffix == ".zip" else place / "data.noun"):  # noqa: PTH113
            return place
    return None


def _places() -> Iterator[Path]:
    if folder := os.environ.get("WNSEARCHDIR"):
        yield Path(folder)
    if home := os.environ.get("WNHOME"):
        yield from (Path(home, "dict"), Path(home))
    yield from map(Path, SYSTEM_FOLDERS)
    for folder in nltk_folders():
        for name in ("wordnet", "wordnet.zip", "wordnet31", "wordnet31.zip"):
            yield Path(folder, "corpora", name)


def nltk_folders() -> list[str]:
    bases = [os.path.expanduser("~"), os.environ.get("APPDATA"), sys.prefix]  # noqa: PTH111
    for prefix in (sys.prefix, "/usr", "/usr/local"):
        bases += [f"{prefix}/share", f"{prefix}/lib"]
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    return [*chosen, *(f"{base}/nltk_data" for base in bases if base)]


def from_folder(folder: Path) -> Files | None:
    for place in (folder, folder / "dict"):
        if (place / "data.noun").is_file():
            present = [name for name in _WANTED if (place / name).exists()]
            return _whole(
                {name: read_bytes(place / name, _MAX_FILE) for name in present}, str(place)
            )
    return None


def from_zip(archive: zipfile.ZipFile, source: str) -> Files | None:
    members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
    if "data.noun" not in members:
        return None
    files = {}
    for name in _WANTED & members.keys():
        _check_size(members[name].file_size, source)
        with open_member(archive, members[name]) as file:
            files[name] = file.read(_MAX_FILE)
    return _whole(files, source)


def from_tar(file: IO[bytes], source: str) -> Files:
    files = {}
    with tarfile.open(fileobj=file, mode="r:") as archive:
        for member in archive:
            name = PurePosixPath(member.name).name
            _check_size(member.size, source)
            if name in _WANTED and member.isfile() and (content := archive.extractfile(member)):
                files[name] = content.read()
    file.read(MEGABYTE)  # A gzip stream is checked at its very end.
    if "data.noun" not in files:
        raise InputError("a tar archive is read only if it is WordNet; unpack it first", source)
    return _whole(files, source)


def _check_size(size: int, source: str) -> None:
    if size > _MAX_FILE:
        raise InputError(
            f"holds a file of over {_MAX_FILE // MEGABYTE} MB; unpack it first", source
        )


def _whole(files: Files, source: str) -> Files:
    if missing := _NEEDED - files.keys():
        raise InputError(f"this WordNet lacks its file {min(missing)}", source)
    return files


class Link(NamedTuple):
    symbol: str
    target: str  # The key of a synset.
    source_word: int  # Counted from 1; 0 is the whole synset.
    target_word: int


class Synset(NamedTuple):
    """One meaning, and the words that have it."""

    key: str
    part: str  # n, v, a or r.
    topic: int  # The number of the lexicographer's file, such as 5 for animals.
    words: tuple[str, ...]
    links: tuple[Link, ...]
    gloss: str
    marks: str  # A digit for each word, which tells its senses within the topic apart.


class Lexicon:
    def __init__(self, files: Files, source: str) -> None:
        self.synsets: dict[str, Synset] = {}
        self.senses: dict[tuple[str, str], list[Synset]] = {}  # By word and part, commonest first.
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._counts: dict[tuple[str, str, str], int] = {}
        self._files = files
        try:
            for part, name in PARTS_OF_SPEECH.items():
                self._read_part(part, name)
            self._read_counts()
            whole = all(
                link.target in self.synsets for x in self.synsets.values() for link in x.links
            )
        except (ValueError, LookupError):
            whole = False
        if not whole:
            raise InputError("this WordNet is damaged or cut short", source)
        version = re.search(rb"WordNet (\d+\.\d+) Copyright", files["data.noun"][:4096])
        self.name = f"WordNet {version[1].decode()}" if version else "WordNet"
        self._frequencies: dict[tuple[str, str], float] = {}
        self._usual_parts: dict[str, str] = {}
        for key, senses in self.senses.items():
            word, part = key
            frequency = sum(self.count(word, sense) for sense in senses)
            if frequency > self.frequency(word, self._usual_parts.get(word, part)):
                self._usual_parts[word] = part
            self._frequencies[key] = frequency

    def count(self, word: str, synset: Synset) -> float:
        """How often the word had this meaning in WordNet's sample of text; never quite zero."""
        word = word.lower()
        if seen := self._counts.get((word, synset.part, synset.key)):
            return seen + 0.5
        senses = self.senses.get((word, synset.part), ())
        return 0.5 / next((at for at, sense in enumerate(senses, 1) if sense is synset), 9)

    def frequency(self, word: str, part: str) -> float:
        """The same over all meanings, or zero if the word is not of that part of speech."""
        return self._frequencies.get((word.lower(), part), 0)

    def usual_part(self, word: str) -> str | None:
        return self._usual_parts.get(word.lower())

    def linked(self, synset: Synset, symbol: str) -> list[Synset]:
        return [self.synsets[link.target] for link in synset.links if link.symbol == symbol]

    def linked_words(self, word: str, synset: Synset, symbol: str) -> Iterator[tuple[str, Synset]]:
        """The ends of links that join single words, as those between opposites do."""
        for link in synset.links:
            if link.symbol == symbol and synset.words[link.source_word - 1 :][:1] == (word,):
                target = self.synsets[link.target]
                yield from ((end, target) for end in target.words[link.target_word - 1 :][:1])

    def _lines(self, name: str) -> Iterator[str]:
        """Without the licence, whose lines are indented."""
        text = self._files.get(name, b"").decode("utf-8", "replace")
        return (line for line in text.splitlines() if line[:1].strip())

    def _read_part(self, part: str, name: str) -> None:
        for line in self._lines(f"data.{name}"):
            synset = _parse_synset(line, part)
            self.synsets[synset.key] = synset
        for line in self._lines(f"index.{name}"):
            word, _, count, *rest = line.split()
            senses = [self.synsets[part + offset] for offset in rest[-int(count) :]]
            self.senses[word.replace("_", " "), part] = senses
        for line in self._lines(f"{name}.exc"):
            form, *bases = (word.replace("_", " ") for word in line.split())
            for base in bases:
                self.irregular[base, part].append(form)

    def _read_counts(self) -> None:
        for line in self._lines("cntlist.rev"):
            key, number, count = line.split()
            word, _, code = key.replace("_", " ").partition("%")
            part = _SENSE_KEY_PARTS[code[0]]
            if not 0 <= int(count) <= _HIGHEST_COUNT:
                raise ValueError
            senses = self.senses.get((word, part), [])
            # The numbers in this file are partly those of an earlier WordNet; its keys hold.
            keyed = [synset for synset in senses if code[2:7] in _codes(word, synset)]
            for synset in keyed if len(keyed) == 1 else senses[int(number) - 1 :][:1]:
                self._counts[word, part, synset.key] = int(count)


def _codes(word: str, synset: Synset) -> list[str]:
    marked = zip(synset.words, synset.marks, strict=False)
    return [f"{synset.topic:02}:{int(mark, 16):02}" for x, mark in marked if x.lower() == word]


def _parse_synset(line: str, part: str) -> Synset:
    head, _, gloss = line.partition("|")
    offset, topic, _, size, *fields = head.split()
    end = 2 * int(size, 16)
    # An adjective may end in a mark of where it can stand, such as (p).
    words = tuple(word.partition("(")[0].replace("_", " ") for word in fields[:end:2])
    if not (words and all(map(str.strip, words))) or max(map(len, (gloss, *words))) > _LONGEST_TEXT:
        raise ValueError
    links = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        if fields[at] in _KEPT_LINKS:
            symbol, target, its_part, ends = fields[at : at + 4]
            key = its_part.replace("s", "a") + target
            links.append(Link(symbol, key, int(ends[:2], 16), int(ends[2:], 16)))
    marks = "".join(fields[1:end:2])
    return Synset(part + offset, part, int(topic), words, tuple(links), gloss.strip(), marks)
