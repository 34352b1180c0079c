import json
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from whydoku import PuzzleError
from whydoku.play.desk import Desk
from whydoku.play.server import listen

JSON = {"Content-Type": "application/json"}


def fetch(port, method, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(method, path, body, headers or {})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_play_prints_its_address_first_and_serves_the_puzzle():
    command = [sys.executable, "-m", "whydoku", "play", "killer-6x6", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stdout.readline().removeprefix("http://127.0.0.1:").rstrip("/\n"))
            _, replies = fetch(port, "POST", "/api", '{"ask": "open"}', JSON)
        finally:
            process.terminate()
    assert json.loads(replies.splitlines()[-1])["result"]["size"] == [6, 6]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:{}", "Origin": "http://localhost:{}"}, 200),
        ({"Host": "elsewhere.invalid:{}"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Length": "2000001"}, 413),
        ({"Content-Length": "-1"}, 411),
    ],
)
def test_only_the_boards_own_page_is_answered(serve, headers, status):
    port = serve().server_port
    sent = JSON | {name: text.format(port) for name, text in headers.items()}
    assert fetch(port, "POST", "/api", "", sent)[0] == status


def test_only_the_pages_files_are_served(serve):
    port = serve().server_port
    assert [fetch(port, "GET", path)[0] for path in ("/?example=fog", "/../desk.py", "/desk.py")] == [
        200,
        404,
        404,
    ]
    assert fetch(port, "GET", "/", headers={"Host": "elsewhere.invalid"})[0] == 403


def test_a_port_in_use_is_named(serve):
    port = serve().server_port
    with pytest.raises(PuzzleError, match=f"port {port}: .*--port"):
        listen(Desk(), port)
