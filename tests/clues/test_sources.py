import io
import threading
import zipfile

import pytest

from gridwright import InputError
from gridwright.clues.importing import add_clues
from gridwright.system import download

PUZZLE = """Title: Farm
Date: 2011-02-03


CAT
O#E
WIN


A1. Purring pet ~ CAT
A3. Come first ~ WIN

D1. Dairy animal ~ COW
D2. Perfect score ~ TEN
"""
TABLE = b"pubid\tyear\tanswer\tclue\nabc\t1999\tEMU\tTall bird\n"
FILES = {
    "deep/er/farm.XD": PUZZLE.encode(),
    "broken.puz": b"not a puzzle",
    "xd/clues.tsv": TABLE,
    "xd/README": b"About this",
    "notes.txt": b"MILK,Buy some",
    "__MACOSX/._farm.xd": b"\0",
}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("kind", ["folder", "zip", "url"])
def test_one_bad_file_does_not_stop_the_rest(store, tmp_path, write, serve, kind):
    for name, data in FILES.items():
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        write(f"all/{name}", data)
    source = {
        "folder": tmp_path / "all",
        "zip": write("all.zip", zipped(FILES)),
        "url": serve("/get?id=1", zipped(FILES)),
    }[kind]
    account = add_clues(source, store)
    assert (account.added, account.files, account.other_files) == (5, 2, 2)
    (failure,) = account.failures
    assert "broken.puz: " in failure
    assert store.candidates("COW")[0].credit == "farm.XD 2011"
    assert store.candidates("EMU")[0].credit == "abc 1999"


def test_a_table_among_other_files_needs_its_header(add, texts):
    account = add(zipped({"farm.xd": PUZZLE, "index.csv": "FARM,Sent in May\n"}), "all.zip")
    assert "add it by name" in account.failures[0]
    assert texts("FARM") == []


def test_a_file_that_fails_at_its_end_adds_nothing(add, texts):
    files = {
        "farm.xd": PUZZLE,
        "clues.tsv": TABLE + b"abc\t1999\tYAK\tShaggy ox\n" * 90_000 + b"end",
    }
    account = add(zipped(files).replace(b"\nend", b"\nEND"), "all.zip")
    assert "damaged" in account.failures[0]
    assert (account.read, texts("EMU")) == (4, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(FILES)[:-30], "cut short"),
        (zipped({"photo.jpg": b""}), "found no puzzles"),
        (zipped({"[Content_Types].xml": b""}), "save it as CSV"),
    ],
)
def test_useless_zips(add, content, cause):
    with pytest.raises(InputError, match=cause):
        add(content, "all.zip")


def break_off(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 999\r\n\r\n" + TABLE)


def break_off_between_chunks(request):
    head = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    request.wfile.write(head + b"%x\r\n%s\r\n" % (len(TABLE), TABLE))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (break_off, "broke off"),
        (break_off_between_chunks, "broke off"),
        (lambda request: request.send_error(404), "answers 404 Not Found"),
        (lambda request: request.wfile.write(b"Hello\r\n"), "not HTTP"),
    ],
)
def test_failed_downloads(store, serve, answer, cause):
    with pytest.raises(InputError, match=cause):
        add_clues(serve("/clues.tsv", answer), store)
    assert not store.path.exists()


def test_a_redirection_is_followed(store, serve, texts):
    def redirect(request):
        request.wfile.write(b"HTTP/1.0 302 Found\r\nLocation: /new.csv\r\n\r\n")

    serve("/new.csv", b"answer,clue\nEMU,Tall bird\n")
    add_clues(serve("/old.csv", redirect), store)
    assert texts("EMU") == ["Tall bird"]


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port/a.csv"])
def test_what_is_no_address(store, url):
    with pytest.raises(InputError, match="not a valid address"):
        add_clues(url, store)


def test_a_silent_server_is_given_up(store, serve, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 0.05)
    over = threading.Event()
    with pytest.raises(InputError, match="no answer for"):
        add_clues(serve("/clues.tsv", lambda _: over.wait(10)), store)
    over.set()


def test_downloads_report_progress_and_have_a_limit(serve):
    url, reports = serve("/clues.tsv", TABLE), []
    with download.downloaded(url, len(TABLE), reports.append) as file:
        assert file.read() == TABLE
    assert reports[-1].startswith("Downloading")
    with pytest.raises(InputError, match="limit"), download.downloaded(url, 9, reports.append):
        pass
