"""Other tools' files, strings and links. Each is known by a pattern, and its reader loads when it is met."""

import re
from importlib import import_module

from whydoku.formats.entry import Entry, Options

_HOST = r"(?i)(https?://)?([\w-]+\.)*"
_ON_A_LINE = {
    "sudokuwiki.link": _HOST + r"sudokuwiki\.org/.*",
    "sudokuwiki.killer": r"\d{81}[,;\s\"]*\d{162}(\D.*)?",
    "sudokuwiki.packed": r"(?i)[SXWJLM]9B[0-9a-z]{162,405}|(?=.*[a-v])[0-9a-v]{162}",
    "sites.exchange": _HOST + r"sudokuexchange\.com/.*",
    "sites.secuso": _HOST + r"sudoku\.secuso\.org/.*|sudoku://.*",
    "sites.sudocle": _HOST + r"(sudocle\.com|michelkraemer\.com/sudocle)[/?].*",
    "sites.penpa": _HOST + r"[\w-]+\.\w+/penpa-edit\b.*",
    "coach.read": _HOST + r"sudoku\.coach/.*|SCv\d_32_\w*",
    "killers.jsudoku": r"\dx\d:[a-z]*:[a-z]*:[\d:\s]*",
    "killers.compact": r"(?=(?:.*?[<>^]){2})[0-9A-Za-jv<>^`',.]{72,90}",
    "solo.read": r"(https?://\S+/solo\.html#)?\d\d?(x\d\d?|j)[a-z0-9]*(:|%3[Aa]|#|%23)[\w,%]*",
    "pzpr.read": r"pzprv3(\.1)?/.*",
    "saved.hodoku": r":[\w-]*:\w*:(\+?[\d.]){81}(:.*)?|(?=[\d.]*\+)(\+?[\d.]){81}(:.*)?"
    r"|[\d.]{81}:[1-9]{3}( [1-9]{3})+:*",
    "saved.marks_on_line": r"[\d.]{729}|(?=.*\d\d)(u?[1-9]{1,9}[ ,;]+){80}u?[1-9]{1,9}",
}


def _bare(text: str) -> str:
    """A line less a spreadsheet's quotes and empty cells, and less a comment or whatever follows a tab."""
    text = text.strip()
    if not re.match(r'"?\d{81}"?\t"?\d{162}', text):
        text = text.partition("\t")[0].partition(" #")[0]
    text = re.sub(r"\A<(http.*)>\Z", r"\1", text)
    return text.rstrip(",; ").strip('"').strip()


def reader_of(line: str) -> str | None:
    """The name of the reader that takes this line, if one does."""
    text = _bare(line)
    # A link is told by its start, and nothing else here is long.
    text = text[:200] if len(text) > 4000 and re.match(r"(?i)http|[a-z.]+/|SCv", text) else text[:4000]
    return next((name for name, pattern in _ON_A_LINE.items() if re.fullmatch(pattern, text)), None)


def read_line(line: str, options: Options) -> Entry | None:
    """The puzzle on a line, if it is in one of these forms."""
    if not (name := reader_of(line)):
        return None
    module, _, function = name.partition(".")
    entry: Entry = getattr(import_module(f"{__name__}.{module}"), function)(_bare(line), options)
    return entry
