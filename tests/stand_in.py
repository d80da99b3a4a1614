"""A server on the loopback address that stands in for a language model's."""

import itertools
import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

CREDIT = "tiny (model-written)"
TOPIC_WORDS = ["lava", "magma", "crater", "ash cloud", "eruption", "basalt"]


class Raw(NamedTuple):
    """A whole response, in the place of a model's text."""

    status: int
    body: str = ""


def answers_in(question):
    return re.findall(r"(?m)^- (\w+)", question.partition("\nAnswers:")[2])


class StandIn(ThreadingHTTPServer):
    """It gives its `replies` in turn, and then sound ones. A reply may be a function of the
    question. While `is_awake` is cleared, it keeps each question waiting."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.models, self.requests, self.questions = [], ["tiny", "other"], [], []
        self.is_awake, self._numbers = threading.Event(), itertools.count(101)
        self.is_awake.set()

    def sound_reply(self, question):
        if question.startswith("List"):
            return json.dumps(TOPIC_WORDS)
        # The short form in it lets it pass as the clue of an abbreviation too.
        return json.dumps({x: f"Hint no. {next(self._numbers)}" for x in answers_in(question)})

    def response_to(self, question):
        self.questions.append(question)
        self.is_awake.wait()
        reply = self.replies.pop(0) if self.replies else self.sound_reply
        reply = reply(question) if callable(reply) else reply
        if isinstance(reply, Raw):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(reply)
        return Raw(200, json.dumps({"choices": [{"message": {"content": text}}]}))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers, None))
        self.send(Raw(200, json.dumps({"data": [{"id": x} for x in self.server.models]})))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        self.send(self.server.response_to(body["messages"][-1]["content"]))

    def send(self, response):
        with suppress(OSError):  # The client may have given up.
            self.send_response(response.status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(response.body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def standing_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.is_awake.set()
            server.shutdown()
