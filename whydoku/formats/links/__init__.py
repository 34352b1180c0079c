"""Links to puzzle sites, read and written offline."""

import re
from typing import Any
from urllib.parse import unquote, unquote_plus

from whydoku.formats import progress, tools
from whydoku.formats.documents import parse_json
from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import PUZZLE_CHARACTERS, excerpt, too_long
from whydoku.formats.links import fpuzzles, lzstring, puzzlink, shortkeys, sudoku_maker, sudokupad
from whydoku.formats.links.interpret import interpret
from whydoku.grid.errors import PuzzleError

_HOW_TO_EXPAND = {
    "f-puzzles": "Open it in a browser, choose Export, then Open With Link, and copy the long address",
    "sudokupad": "Fetch https://sudokupad.app/api/puzzle/{id} and give us the text that it returns",
    "tinyurl": "Open it in a browser and copy the long address that it leads to",
}
_SLASHES_TRIED = 200


def read(link: str, options: Options) -> Entry:
    if len(link) > PUZZLE_CHARACTERS:
        raise too_long("the link")
    if entry := tools.read_line(link, options):
        return entry
    if typed := re.match(r"(?s)\s*(\..*)|.*?[?&]q=((?:\.|%2[Ee3]|%0A)[^&#>\"]*)", link):
        from whydoku.formats.links import iss

        return iss.read(typed[1] or unquote_plus(typed[2]), options)
    # Not a query-string parser's job: it would turn the body's + into spaces.
    link = unquote(link.strip().strip("<>\"'"))
    address = re.match(r"(?i)(?:https?://)?([\w-]+(?:\.[\w-]+)+(?::\d+)?)(?:/|$|(?=\?))", link)
    host, rest = (address[1].lower(), link[address.end() :]) if address else ("", link)
    if host.endswith(("puzz.link", "pzv.jp")) or re.match(r"p(\.html)?\?", rest):
        return Entry("", puzzlink.read(rest.partition("?")[2]))
    given = re.search(r"[?&](?:load|puzzleid|puzzle)=([^&#]*)", rest)
    name = given[1] if given else re.split("[?&#]", rest)[0].removeprefix("sudoku/")
    packed = re.fullmatch(r"(?s)(?:fpuzzles|fpuz|scl|ctc)?(N4.*)", name)
    if packed and (given or not name.startswith("N4") or len(name) > 40):
        return read_table(_unpacked(packed[1].replace(" ", "+")), options)
    if given and "load=" in given[0]:
        raise PuzzleError("the link is damaged: what follows load= is not an f-puzzles puzzle")
    if name.startswith("scf") and len(name) > 20:
        raise PuzzleError("SudokuPad's compact scf links are not read; give the grid itself, or an scl link")
    if "sudokumaker" in host:
        raise PuzzleError("this Sudoku Maker link holds no puzzle; copy the whole address, with its ?puzzle=")
    site = "sudokupad" if "crackingthecryptic" in host else next((s for s in _HOW_TO_EXPAND if s in host), "")
    if not site:
        raise PuzzleError(f"{excerpt(link)} is not a full f-puzzles, SudokuPad or puzz.link link")
    advice = _HOW_TO_EXPAND[site].format(id=re.sub(r"[^\w/-]", "", name)[:80] or "ID")
    raise PuzzleError(
        f"{excerpt(link)} is a short link: it holds no puzzle, and whydoku does not use the network. "
        f"It needs the full link. {advice}."
    )


def read_table(table: Any, options: Options) -> Entry:
    """A site's own JSON, or a row that holds a `link` and perhaps the `options` for it."""
    if not isinstance(table, dict):
        raise PuzzleError("the link does not hold a puzzle")
    if isinstance(table.get("link"), str):
        options = _with_flags(options, table.get("options"))
        entry = read(table["link"], options)
        about = {key: table[key] for key in ("title", "author") if isinstance(table.get(key), str)}
        return entry._replace(data=options.applied_to(about | entry.data))
    site = fpuzzles if "grid" in table else sudoku_maker if "formatVersion" in table else sudokupad
    entry = interpret(site.read(table, options))
    if site is sudokupad:
        return entry
    written = progress.in_fpuzzles(table["grid"]) if site is fpuzzles else sudoku_maker.progress(table)
    return written.onto(entry._replace(data=options.applied_to(entry.data)))


def _with_flags(options: Options, flags: Any) -> Options:
    words = [str(word) for word in flags] if isinstance(flags, list) else []
    values = dict(zip(words[::2], words[1::2], strict=False))
    rules = (*options.rules, *filter(None, values.get("--rules", "").split(",")))
    return options._replace(rules=rules, digits=options.digits or values.get("--digits"))


def _unpacked(body: str) -> Any:
    try:
        return _parsed(lzstring.decompress(body))
    except PuzzleError as error:
        if "limit" in str(error) or len(body) > 20_000:
            raise
        # Some servers squeeze // to /. Few bodies hold more than one such pair.
        budget = PUZZLE_CHARACTERS // 2
        for slash in list(re.finditer("/", body))[:_SLASHES_TRIED]:
            if (budget := budget - len(body)) < 0:
                break
            try:
                return _parsed(lzstring.decompress(body[: slash.end()] + body[slash.start() :], 5 * 10**4))
            except PuzzleError:
                continue
        raise


def _parsed(text: str) -> Any:
    return parse_json(text) if re.match(r'\s*\{\s*"', text) else shortkeys.parse(text)
