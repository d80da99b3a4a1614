"""Each target makes a mutant, saves it in the working folder, reads it, and takes the next step.

An `InputError` means that the mutant was refused. Any other exception is a finding.
"""

import gzip
import io
import json
import re
import sqlite3
import struct
import tarfile
import zipfile
import zlib
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from clues.tiny_wordnet import tiny_wordnet
from fuzz import seeds
from fuzz.mutating import BINARY, JSON, TEXT, TOKENS, XML, in_bytes, in_string, mutant
from support import grid_of, words_of

import gridwright
from gridwright import ClueStore, InputError, Options, WordList
from gridwright.api.clues import clues_for, entry_records
from gridwright.api.criss_crossing import read_vocabulary
from gridwright.api.opening import open_placements, open_puzzle
from gridwright.api.saving import KINDS, encode
from gridwright.cli import clue as clue_commands
from gridwright.cli import clue_fill
from gridwright.cli.main import run
from gridwright.enumeration.checkpoint import _checksum
from gridwright.formats.pix_file import parse_pix, pix_bytes
from gridwright.formats.theme_file import parse_answer, read_themes
from gridwright.model.grid import respell
from gridwright.model.messages import one_line
from gridwright.model.spelling import is_letters
from gridwright.render.paper import PRINTED, Printing
from gridwright.render.pix.sheets import picture_png
from gridwright.rules.arrowword import arrowword_faults, quality_of
from gridwright.rules.construction import statistics_of
from gridwright.words.parse import read_words
from gridwright.words.personal import Verdict, change_personal, read_personal

WORDS = words_of("CAT COW TEN WIN TOT AT NO AN TO ON:20 SO AS IT IN IS OCLOCK")
RING = grid_of("CAT/O#E/WIN")
_DRAWN = (*PRINTED, "html")
_WRITTEN = [kind for kind in KINDS if kind not in _DRAWN]
_CANNOT_HOLD = "has no bars|different rebuses|semicolon|a placement file holds only|nothing to play"


def check_message(message):
    assert message == one_line(message), f"not one plain line: {message[:300]!r}"
    assert 0 < len(message) < 1000, f"{len(message)} characters: {message[:100]!r}"


@contextmanager
def refusing_only(reasons):
    """What was accepted may be refused by the next step only for these reasons."""
    try:
        yield
    except InputError as error:
        assert re.search(reasons, str(error)), f"accepted, and then refused: {error}"


def saved(name, data):
    Path(name).write_bytes(data)
    return name


def saved_text(name, data, chance):
    """Now and then in another encoding, or gzipped, and then perhaps damaged."""
    if chance.random() < 0.1:
        encoding = chance.choice(["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252", "utf-8"])
        data = data.decode(errors="replace").encode(encoding, "replace")
        data = _perhaps_damaged(
            gzip.compress(data, mtime=0) if encoding == "utf-8" else data, chance
        )
    return saved(name, data)


def _perhaps_damaged(data, chance):
    return in_bytes(data, chance) if chance.random() < 0.5 else data


def _language(chance):
    return chance.choice(["en", "en", "de", "ru", "tr"])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def use_puzzle(name, chance, **marks):
    puzzle, _, notes = open_puzzle(name, **marks)
    # Pages of text take seconds to draw, which is no hang.
    is_drawn = chance.random() < 0.05 and len(repr(puzzle)) < 10_000
    for kind in _WRITTEN + [chance.choice(_DRAWN)] * is_drawn:
        solution = kind != "html" and chance.random() < 0.3
        printing = Printing(solution, manuscript=kind in PRINTED and chance.random() < 0.3)
        with refusing_only(_CANNOT_HOLD):
            notes += encode(puzzle, kind, printing)[1]
    with refusing_only("cannot go in a grid|spelled with two letters"):
        grid = respell(puzzle.grid, _language(chance))
        gridwright.check(grid, "themed", WORDS)
        statistics_of(grid, WORDS)
        if puzzle.questions:
            arrowword_faults(grid, puzzle.questions)
            quality_of(grid, puzzle.questions)
    for note in notes:
        check_message(note)


def grid_text(chance):
    marks = {x: chance.choice("#.* -x0ß") for x in ("block", "empty") if chance.random() < 0.15}
    use_puzzle(saved_text("in.txt", mutant(seeds.GRIDS, TEXT, chance), chance), chance, **marks)


def text_puzzle(kind, mutators, chance):
    name = chance.choice(["in", "in.txt" if kind == "across-lite" else f"in.{kind}"])
    use_puzzle(saved_text(name, mutant(seeds.puzzles(kind), mutators, chance), chance), chance)


def puz(chance):
    use_puzzle(saved("in.puz", mutant(seeds.puzzles("puz"), BINARY * 3 + TEXT[:1], chance)), chance)


def zipped_jpz(chance):
    content = chance.choice([*seeds.puzzles("jpz"), mutant(seeds.puzzles("jpz"), XML, chance)])
    archive = zipped({"é.xml": content, "a/": b""}, chance.choice([0, zipfile.ZIP_DEFLATED]))
    # Backwards, the changes favour the directory at the end.
    step = chance.choice([1, -1])
    use_puzzle(saved("in.jpz", mutant([archive[::step]], BINARY, chance)[::step]), chance)


def placements(chance):
    name = saved_text("in.txt", mutant(seeds.PLACEMENTS, TEXT, chance), chance)
    placed = open_placements(name).placed(_language(chance))
    assert len(placed.rows) == placed.grid.height


def themes(chance):
    name = saved_text("in.txt", mutant(seeds.THEMES, TEXT, chance), chance)
    entries, notes = read_themes(name, language := _language(chance))
    assert entries and all(is_letters(parse_answer(row.answer, language).word) for row in entries)
    for note in notes:
        check_message(note)


def vocabulary(chance):
    name = saved_text("in.txt", mutant(seeds.VOCABULARIES, TEXT, chance), chance)
    pairs, _, notes = read_vocabulary(name)
    result = gridwright.criss_cross(pairs[:40], gridwright.Options(first=True), size=(20, 20))
    for note in (*notes, *result.warnings):
        check_message(note)
    if result.filled:
        encode(result.puzzle, chance.choice(["ipuz", "xd", "svg"]), Printing())


def personal_list(chance):
    path = Path(saved_text("in.txt", mutant(seeds.PERSONAL_LISTS, TEXT, chance), chance))
    verdicts, _ = read_personal(path).verdicts("en")
    change_personal(path, lambda old: old.with_verdicts({"ZZZ": Verdict("zzz")}, "en"))
    assert read_personal(path).verdicts("en")[0] == verdicts | {"ZZZ": Verdict("zzz")}


def word_list(chance):
    name = saved_text("in.txt", mutant(seeds.WORD_LISTS, TEXT, chance), chance)
    language = _language(chance)
    with suppress(InputError):
        read_words(name, language)
    with patch("gridwright.words.sources._store"):  # Or the mutants would push out real lists.
        rescale = chance.choice([{}, {name: (0, 100)}])
        words = WordList.load(name, language=language, rescale=rescale)
    assert dict(words.search("*")) == dict(words.items())
    for warning in words.warnings(50):
        check_message(warning)


def pattern(chance):
    text = mutant(seeds.PATTERNS, TEXT, chance).decode(errors="surrogateescape")
    assert all(WORDS[word] == score for word, score in WORDS.search(text))


def pix(chance):
    puzzle = gridwright.read_pix(saved_text("in.json", mutant(seeds.PIX, JSON, chance), chance))
    assert parse_pix(pix_bytes(puzzle), "our own file").clues == puzzle.clues
    with refusing_only("exactly one solution|no clues"):
        gridwright.solve_pix(puzzle, time_limit=1, threads=1)
        if chance.random() < 0.1:
            kind = chance.choice(_DRAWN)
            solution = kind != "html" and chance.random() < 0.5
            gridwright.write_pix(puzzle, f"out.{kind}", solution=solution)


def picture(chance):
    data = _with_png_checksums(mutant(seeds.pictures(), BINARY, chance))
    flags = ("despeckle", "black_and_white", "paint_white", "keep_scale")
    wishes = {flag: chance.random() < 0.2 for flag in flags}
    sizes = {"size": chance.choice([1, 5, 100]), "colours": chance.choice([1, 3, 15])}
    picture_png(gridwright.read_picture(saved("in.img", data), **wishes, **sizes))


def _with_png_checksums(data):
    data, at = bytearray(data), 8
    while data.startswith(b"\x89PNG") and at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        data[end : end + 4], at = struct.pack(">I", zlib.crc32(data[at + 4 : end])), end + 4
    return bytes(data)


def use_store(store, chance):
    language = _language(chance)
    for word in ("cat", "Größe"):
        for clue in clues_for(word, store, language, cryptic=False):
            clue_commands._clue_row(json.loads(json.dumps(clue)))
    draft = gridwright.draft_clues(RING, store, language=language, seed=1)
    clue_fill._entry_lines(entry_records(draft))
    encode(draft.puzzle, "ipuz", Printing())
    json.dumps(store.sources())
    with refusing_only("no word of the list has a clue|clue store"):
        gridwright.clued_words(WORDS, store)


def import_clues(name, chance):
    account = gridwright.add_clues(Path(name), store := ClueStore("clues.sqlite"))
    for line in [clue_commands._import_line(account), *clue_commands._import_warnings(account)]:
        check_message(line)
    with refusing_only("^$"):
        use_store(store, chance)


def clue_table(chance):
    name = chance.choice(["in.csv", "in"])
    import_clues(saved_text(name, mutant(seeds.CLUE_TABLES, TEXT, chance), chance), chance)


def clue_archive(chance):
    kind = chance.choice(["puz", "ipuz", "jpz", "xd"])
    files = {
        "é/a.csv": seeds.CLUE_TABLES[0],
        f"b.{kind}": mutant(seeds.puzzles(kind), TEXT, chance),
    }
    methods = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]
    archive, step = zipped(files, chance.choice(methods)), chance.choice([1, -1])
    import_clues(saved("in.zip", mutant([archive[::step]], BINARY, chance)[::step]), chance)


def wordnet(chance):
    files = tiny_wordnet()
    name = chance.choice([*files, *["data.noun", "data.verb", "data.adj"] * 3])
    files[name] = mutant([files[name]], TEXT, chance)
    packing = chance.choice(["wn", "wn", "wn", "wn.zip", "wn.tar"])
    if packing == "wn":
        Path(packing).mkdir()
        for name, content in files.items():
            saved(f"wn/{name}", content)
    else:
        archive = zipped(files) if packing == "wn.zip" else _tarred(files)
        step = chance.choice([1, -1])
        saved(packing, _perhaps_damaged(archive[::step], chance)[::step])
    import_clues(packing, chance)


def _tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"dïct/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@cache
def _sound_store():
    store = ClueStore("sound.sqlite")
    for number, table in enumerate(seeds.CLUE_TABLES):
        gridwright.add_clues(saved(f"{number}.csv", table.encode()), store)
    with closing(sqlite3.connect(store.path)) as database:  # The same bytes anywhere, on any day.
        database.executescript("UPDATE sources SET name = id || '.csv', added = ''; VACUUM")
    return store.path.read_bytes()


def clue_store(chance):
    data = bytearray(_sound_store())
    if chance.random() < 0.7:
        # A page has its header at the start and its rows at the end, with nothing between.
        used = [at for at in range(0, len(data), 16) if any(data[at : at + 16])]
        for at in chance.sample(used, chance.choice([1, 1, 3])):
            data[at : at + 16] = in_bytes(bytes(data[at : at + 16]), chance)[:16].ljust(16, b"\0")
        saved("clues.sqlite", data[: chance.choice([len(data)] * 20 + used[::20])])
    else:
        with closing(sqlite3.connect(saved("clues.sqlite", data))) as database, database:
            table = chance.choice(["sources", "clues", "clues", "usable", "accented"])
            column = chance.choice(database.execute(f"PRAGMA table_info({table})").fetchall())[1]
            value = chance.choice([chance.choice(TOKENS), b"\xff", -1, 7, 2**63 - 1, 0.5, 9e999])
            with suppress(sqlite3.IntegrityError):
                database.execute(f"UPDATE OR IGNORE {table} SET {column} = ?", [value])
    store = ClueStore("clues.sqlite")
    use_store(store, chance)
    gridwright.add_clues(saved("more.csv", b"answer,clue\nCAT,Mouser\n"), store)
    store.remove(chance.choice(["1", "1.csv"]))


def enumerate_square(best):
    output = None if best else "fills.txt"
    grid, options = grid_of("../.."), Options(threads=1, min_score=0)
    return gridwright.enumerate_fills(
        grid, WORDS, options, checkpoint="search.json", output=output, best=best
    )


@cache
def _sound_checkpoint(best):
    enumerate_square(best)
    return seeds.half_done(Path("search.json").read_text()), best or Path("fills.txt").read_bytes()


def signed(state):
    summed = {x: state[x] for x in state if x not in ("format", "version", "checksum")}
    return json.dumps(state | {"checksum": _checksum(summed)}).encode()


def checkpoint(chance):
    best = chance.choice([None, 2])
    sound, fills = _sound_checkpoint(best)
    state = json.loads(sound)
    # The identity is only compared, and a forged fill is for the verifier to stop.
    kept = {name: state.pop(name) for name in ("search", "best")}
    data = mutant([json.dumps(state)], JSON, chance)
    with suppress(ValueError, TypeError, RecursionError):  # Or the checksum would stop them all.
        data = signed(json.loads(data) | kept)
    data = data if chance.random() < 0.8 else mutant([sound], JSON, chance)
    saved("search.json", data)
    saved("fills.txt", b"" if best else fills)
    json.dumps(enumerate_square(best).to_json(), allow_nan=False)


def option_values(commands, chance):
    saved("ring.txt", b"...\n.#.\n...")
    saved("full.txt", str(RING).encode())
    saved("words.txt", "\n".join(WORDS).encode())
    name, *words = chance.choice(commands).split()
    values = [at for at, word in enumerate(words) if not re.fullmatch(r"--.*|\w+\.txt", word)]
    for at in chance.choices(values, k=chance.choice([1, 1, 2])):
        # No command line holds a zero, and a slash could name a file that is not ours.
        words[at] = re.sub("[\0/]", "", in_string(words[at], chance))
    effort = ["--threads", "1", "--time-limit", "0.05"] * (name != "check")
    saved("arguments.json", json.dumps([name, *words]).encode())
    with redirect_stdout(io.StringIO()), redirect_stderr(said := io.StringIO()):
        code = run([name, *words, "-w", "words.txt", "--json", *effort])
    if code == 2:
        error = re.sub(r"\A((warning:|Read) .*\n)*", "", said.getvalue())
        assert error.startswith("error: "), error
        raise InputError(error.removesuffix("\n"))


TARGETS = {
    "grid": grid_text,
    "placements": placements,
    "themes": themes,
    "vocabulary": vocabulary,
    "personal-list": personal_list,
    "word-list": word_list,
    "pattern": pattern,
    "puz": puz,
    "ipuz": partial(text_puzzle, "ipuz", JSON),
    "jpz": partial(text_puzzle, "jpz", XML),
    "jpz-zipped": zipped_jpz,
    "xd": partial(text_puzzle, "xd", TEXT),
    "newspaper-json": partial(text_puzzle, "json", JSON),
    "cfp": partial(text_puzzle, "cfp", XML),
    "exolve": partial(text_puzzle, "exolve", TEXT),
    "across-lite": partial(text_puzzle, "across-lite", TEXT),
    "pix": pix,
    "picture": picture,
    "clue-table": clue_table,
    "clue-archive": clue_archive,
    "wordnet": wordnet,
    "clue-store": clue_store,
    "checkpoint": checkpoint,
    "options": partial(option_values, seeds.COMMANDS),
    "design-options": partial(option_values, seeds.DESIGN_COMMANDS),
}
