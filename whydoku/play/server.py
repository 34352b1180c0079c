"""The board on this machine alone: the page's files, and the protocol at /api."""

from __future__ import annotations

import json
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any

from whydoku.grid.errors import PuzzleError
from whydoku.play.desk import LARGEST_REQUEST, Desk

HOST = "127.0.0.1"
USUAL_PORT = 8765
"""A browser keeps progress by address, so the same port is tried first each time."""
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def page_files() -> dict[str, Path]:
    """The page's files, by name."""
    return {path.name: path for path in (Path(__file__).parent / "page").iterdir() if path.suffix in _TYPES}


class Server(ThreadingHTTPServer):
    """Listens from the moment that it is made. `serve_forever` answers."""

    def __init__(self, desk: Desk, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.desk, self.files = desk, page_files()
        self.turn = Lock()
        """The engine's caches are for one thread at a time."""
        self.address = f"http://{HOST}:{self.server_port}/"
        self.hosts = {f"{name}:{self.server_port}".removesuffix(":80") for name in (HOST, "localhost")}


def listen(desk: Desk, port: int | None = None) -> Server:
    """A server on this port; by default on the usual one or, if that is taken, on any."""
    if port is None:
        with suppress(OSError):
            return Server(desk, USUAL_PORT)
    try:
        return Server(desk, port or 0)
    except OSError as error:
        raise PuzzleError(f"port {port}: {error.strerror}; choose another with --port") from None


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page has gone, or pressed Stop
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Nobody wants a line for every digit."""

    def do_GET(self) -> None:
        if not self._is_ours():
            return
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name == "site.json":
            self._start(HTTPStatus.OK, "application/json", b"{}")  # no runtime: the page is to ask here
        elif path := self.server.files.get(name):
            self._start(HTTPStatus.OK, _TYPES[path.suffix], path.read_bytes())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def do_POST(self) -> None:
        if not self._is_ours():
            return
        length = self.headers.get("Content-Length", "")
        if self.path != "/api":
            self._refuse(HTTPStatus.NOT_FOUND, "requests go to /api")
        elif self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "a request's Content-Type is application/json")
        elif not (length.isascii() and length.isdigit()):
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "a request needs its Content-Length")
        elif len(length) > 10 or int(length) > LARGEST_REQUEST:
            limit = f"the request is too large: the limit is {LARGEST_REQUEST:,} bytes"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit)
        else:
            request = self.rfile.read(int(length))
            self._start(HTTPStatus.OK, "application/x-ndjson")
            with self.server.turn:
                self.server.desk.answer(request, self._line)

    def _line(self, text: str) -> None:
        self.wfile.write(f"{text}\n".encode())

    def _is_ours(self) -> bool:
        """Another name for this address is DNS rebinding, and another origin is some other site's script."""
        host, origin = self.headers.get("Host", "").lower(), self.headers.get("Origin")
        if host in self.server.hosts and origin in (None, f"http://{host}"):
            return True
        self._refuse(HTTPStatus.FORBIDDEN, f"this board answers only its own page, at {self.server.address}")
        return False

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._start(status, "application/json", json.dumps({"error": message}).encode() + b"\n")

    def _start(self, status: HTTPStatus, kind: str, body: bytes | None = None) -> None:
        self.send_response(status)
        length = {} if body is None else {"Content-Length": str(len(body))}
        for name, text in (_HEADERS | length | {"Content-Type": f"{kind}; charset=utf-8"}).items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(body or b"")
