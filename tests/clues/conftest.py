import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gridwright.clues.importing import add_clues
from gridwright.clues.store import ClueStore


@pytest.fixture
def store(bank):
    """An empty store, which commands use too. The bank is empty as well."""
    return ClueStore()


@pytest.fixture
def add(store, write):
    """Imports a file with this content."""
    return lambda content, name="clues.csv": add_clues(write(name, content), store)


@pytest.fixture
def texts(store):
    return lambda word, **options: [x.text for x in store.candidates(word, **options)]


@pytest.fixture
def serve(monkeypatch):
    """Gives the loopback address at which some bytes, or a function of the request, answer."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers[self.path]
            if callable(answer):
                return answer(self)
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            return self.wfile.write(answer)

        def log_message(self, *_):
            pass

    def publish(path, answer):
        answers[path] = answer
        return f"http://127.0.0.1:{server.server_port}{path}"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield publish
        server.shutdown()
        thread.join()
