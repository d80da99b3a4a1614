"""Who gets in and what they reach, and starting and ending the server."""

import json
import os
import re
import shlex
import signal
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import pytest
from editing import serving
from support import finished, posix_only, wait_until

from gridwright import ClueStore, add_clues
from gridwright.editor.guard import Keys
from gridwright.editor.restarting import quoted_for_windows

DOCUMENT = {"width": 2, "height": 1, "squares": [{"text": "A"}, {"text": "."}], "settings": {}}
ROUTES = [
    "/api/session",
    "/%61pi/desk",
    "/api/desk",
    "/api/status",
    "/api/name",
    "/api/open",
    "/api/last-saved",
    "/api/save",
    "/api/check",
    "/api/stop",
    "/api/jobs/fill",
]


@pytest.fixture
def client(server):
    with server.client() as own:
        yield own


def answer_to(client, job, question):
    return json.loads(client.post(f"/api/jobs/{job}", json=question).text.splitlines()[-1])


def test_every_question_needs_the_token_as_a_header(server, client):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", server.address)
    assert client.get("/api/desk").status_code == 200
    del client.headers["Gridwright-Token"]
    wrong = [{"Gridwright-Token": x} for x in (b"", "é".encode(), server.token[:-1].encode())]
    for route in ROUTES:
        for headers in ({}, {"Cookie": f"gridwright-{server.port}={server.token}"}, *wrong):
            for method in ("GET", "POST"):
                answer = client.request(method, f"{route}?token={server.token}", headers=headers)
                assert answer.status_code == 403


def test_every_question_must_name_the_servers_folder(client):
    del client.headers["Gridwright-Folder"]
    for route in ROUTES[1:]:
        for headers in ({}, {"Gridwright-Folder": "0" * 12}):
            assert client.post(route, headers=headers).status_code == 410


def test_no_cookie_or_address_holds_the_token_and_a_link_opens_a_second_tab(server, edit):
    tab = edit("CAT/O#E/WIN")
    assert tab.page.context.cookies() == [] and server.token not in tab.page.url
    second = tab.page.context.new_page()
    second.goto(server.origin + tab("#home").get_attribute("href"))
    second.get_by_role("link", name=tab.path.name).click()
    second.wait_for_selector("#typing:focus")


def test_an_exports_address_gives_that_export_alone(client):
    question = {"document": DOCUMENT, "name": "a.ipuz", "format": "grid"}
    address = answer_to(client, "export", question)["address"]
    secret = address.removeprefix("/exports/")
    client.headers["Gridwright-Token"] = secret
    assert len(secret) == 32 and client.get(address).text.startswith("A.")
    assert client.get(address[:-1]).status_code == 404
    assert client.get("/api/desk").status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, client, headers):
    for route in (server.address, "/api/desk", "/exports/x"):
        assert client.get(route, headers=headers).status_code == 403


def test_the_browsers_ticket_serves_once():
    keys = Keys(1)
    ticket = keys.ticket()
    assert [keys.admit(x) for x in ("", ticket, ticket, keys.token)] == [False, True, False, True]


def test_it_listens_on_the_loopback_address():
    from gridwright.editor.server import listening

    with listening(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@posix_only
def test_nothing_outside_the_folder_is_read_or_written(server, client, write):
    outside = write("secret.txt", "CAT\nO#E\nWIN")
    (server.folder / "link.ipuz").symlink_to(outside)
    relative = "../" * 12 + str(outside)
    for name in (str(outside), relative, "link.ipuz", "..", "", "a\0b", f"{relative}.ipuz"):
        assert client.get("/api/open", params={"name": name}).status_code == 400
        assert not client.get("/api/status", params={"name": name}).json()["revision"]
        assert client.get("/api/last-saved", params={"name": name}).json() == {}
        work = {"name": name, "revision": "", "document": DOCUMENT}
        assert client.post("/api/save", json=work).status_code == 400
        question = {"document": DOCUMENT | {"settings": {"lists": [name]}}}
        assert "puzzle's folder" in answer_to(client, "survey", question)["error"]
    assert client.post("/api/save", json=work | {"name": "run.sh"}).status_code == 400
    assert client.get("/" + quote("../server.py", safe="")).status_code == 404
    assert client.get("/api/name", params={"wish": "../a/b"}).json() == {"name": "a b.ipuz"}
    assert "link.ipuz" not in dict(client.get("/api/desk").json()["puzzles"])
    assert list(outside.parent.iterdir()) == [outside] and outside.read_text() == "CAT\nO#E\nWIN"


def test_an_oversized_request_is_refused_before_its_body_is_sent(server, client):
    connection = HTTPConnection(server.origin.removeprefix("http://"), timeout=60)
    connection.request("POST", "/api/save", headers={**client.headers, "Content-Length": 10**10})
    assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    "change",
    [
        {"width": 3},
        {"width": 10**6},
        {"squares": [{"text": "A B"}, {"text": ""}]},
        {"squares": [{"text": "A" * 101}] * 2},
        {"squares": [{"text": "A", "colour": "url(x)"}] * 2},
        {"settings": {"rules": "mine"}},
        {"clues": [[[]]]},
    ],
)
def test_a_bad_document_gets_one_line(server, client, change):
    answer = client.post(
        "/api/save", json={"name": "bad.ipuz", "revision": "", "document": DOCUMENT | change}
    )
    assert answer.status_code == 400 and "\n" not in answer.json()["error"]
    assert not (server.folder / "bad.ipuz").exists()


def stamp_of(client, *lists):
    return client.get("/api/status", params={"list": lists}).json()["lists_stamp"]


def test_the_stamp_of_the_lists_changes_with_each_file_that_may_be_in_use(tmp_path, write):
    names = "given.dict", "named.dict", "remembered.dict", "other.dict"
    given, named, remembered, other = (write(name, "CAT;50") for name in names)
    own = {"GRIDWRIGHT_WORDS": f"{tmp_path}/mine.txt", "GRIDWRIGHT_CLUES": f"{tmp_path}/c.sqlite"}
    changes = [
        lambda: given.write_text("COW;50\n"),
        lambda: named.write_text("COW;50\n"),
        lambda: finished("words", "add", "zoo", env=os.environ | own),
        lambda: finished("words", "use", remembered, env=os.environ | own),
        lambda: remembered.write_text("COW;50\n"),
        lambda: add_clues(write("c.csv", "answer,clue\nCOW,Moo"), ClueStore(tmp_path / "c.sqlite")),
        named.unlink,
    ]
    with serving(tmp_path, "-w", "given.dict", **own) as running, running.client() as client:
        for change in changes:
            before = stamp_of(client, named.name)
            other.write_text(before)
            assert stamp_of(client, named.name) == before
            change()
            assert stamp_of(client, named.name) != before


def test_a_list_that_is_added_or_edited_needs_no_reload(server, edit):
    tab = edit("C../.#./...", "CAT COW TEN WIN")
    tab.has("[data-word]", 2)
    with tab.path.with_suffix(".dict").open("a") as file:
        file.write("\nCAW;50")
    tab.has("[data-word]", 3)
    tab.press("Alt+6")
    (server.folder / "arrived.dict").write_text("CAT;50")
    tab.shows("#panel", "arrived.dict")


@posix_only
def test_the_restart_command_has_every_option(tmp_path, write):
    folder = tmp_path / "it's $mine"
    folder.mkdir()
    write("my words.dict", "CAT;50")
    options = "-w", "my words.dict", "-w", "classic", "--language", "de"
    options += "--store", "c.db", "--threads", "1"
    with serving(tmp_path, f"{folder.name}/a b.ipuz", *options) as own, own.client() as client:
        command = client.get("/api/desk").json()["command"]
    assert shlex.split(command) == [
        *("gridwright", "edit", f"{folder}/a b.ipuz", "--port", own.port, "--no-browser"),
        *("-w", f"{tmp_path}/my words.dict", "-w", "classic", "--language", "de"),
        *("--store", f"{tmp_path}/c.db", "--threads", "1"),
    ]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Zoë\a.ipuz", r"C:\Zoë\a.ipuz"),
        (r"C:\My puzzles", r'"C:\My puzzles"'),
        (r"C:\Q&A", r'"C:\Q&A"'),
        (r"C:\Al's $5", r"'C:\Al''s $5'"),
    ],
)
def test_quoting_for_windows(word, written):
    assert quoted_for_windows(word) == written


def test_slips_at_the_command_line(cli, write):
    assert "no such file" in cli("edit", "missing.puz").err
    assert "its folder does not exist" in cli("edit", "missing/new.ipuz").err
    assert "damaged or cut short" in cli("edit", write("cut.ipuz", '{"version"')).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("edit", "--port", taken.getsockname()[1])
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "cannot listen on port" in outcome.err


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds processes in /proc")
def test_a_killed_engine_is_replaced_and_ctrl_c_leaves_no_process(tmp_path):
    def children():
        files = Path(f"/proc/{own.process.pid}/task").glob("*/children")
        return [int(x) for file in files for x in file.read_text().split()]

    with serving(tmp_path) as own, own.client() as client:
        assert answer_to(client, "survey", {"document": DOCUMENT})["counts"]
        for child in children():
            os.kill(child, signal.SIGKILL)
        wait_until(lambda: "counts" in answer_to(client, "survey", {"document": DOCUMENT}))
        engines = children()
        own.process.send_signal(signal.SIGINT)
        assert own.process.wait(60) == 0 and engines
        wait_until(lambda: not any(Path(f"/proc/{x}").exists() for x in engines), 60)
