import json
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest

import whydoku
from whydoku.play.desk import Desk
from whydoku.play.server import listen


@contextmanager
def running(server):
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server:
        yield server
        server.shutdown()


@pytest.fixture
def run():
    """Run a server until the test ends."""
    with ExitStack() as stack:
        yield lambda server: stack.enter_context(running(server))


@pytest.fixture
def serve(run):
    """A board's server, on a free port."""
    return lambda puzzle=None: run(listen(Desk(puzzle and whydoku.load(puzzle)), 0))


@pytest.fixture(scope="session")
def ask():
    """The last reply to a request."""
    desk = Desk()

    def last_reply(name, puzzle=None, **fields):
        lines = []
        desk.answer(json.dumps({"ask": name, "puzzle": puzzle, **fields}), lines.append)
        return json.loads(lines[-1])

    return last_reply
