"""Puzzles of our own, written as other tools write them."""

import json
import zlib
from base64 import b32hexencode

from whydoku.formats import to_link
from whydoku.formats.links import lzstring

SOLUTION = "".join(
    str((3 * (row % 3) + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
LINE = "".join(digit if at % 4 < 2 else "." for at, digit in enumerate(SOLUTION))
ZEROS = LINE.replace(".", "0")
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
BOXES = "".join(str(row // 3 * 3 + column // 3) for row in range(9) for column in range(9))
LAYOUT = BOXES[:2] + "1" + BOXES[3:21] + "0" + BOXES[22:]
"""The boxes, with r1c3 and r3c4 exchanged."""
LETTERS = LAYOUT.translate(str.maketrans("012345678", "abcdefghi"))
TOTALS = [sum(map(int, SOLUTION[at : at + 3])) if at % 3 == 0 else 0 for at in range(81)]
"""Of the cages that part each row in three."""
COLOURS = "".join(str((at // 3 + at // 9 * 2) % 4 + 1) for at in range(81))
MARKS = [*LINE[:2], "u3", "45", *(digit.replace(".", "123456789") for digit in LINE[4:])]
"""The position of every saved game here: r1c3 is 3, and r1c4 is 4 or 5."""


def base36(number, width):
    return "".join("0123456789abcdefghijklmnopqrstuvwxyz"[number // 36**at % 36] for at in range(width))[::-1]


def coach(table):
    return "SCv7_32_" + b32hexencode(zlib.compress(json.dumps(table).encode())).decode().lower().rstrip("=")


def replay(log):
    link = to_link({"givens": "1...\n....\n....\n...2"}, "f-puzzles").partition("=")[2]
    return json.dumps({"puzzle": f"fpuzzles{link}", "replay": {"data": lzstring.compress(log)}})


def table(rows, gap=","):
    return "\n".join(gap.join(row) for row in rows) + "\n"


NUMBERS = [str(number) for number in range(10)]
CLASSIC = {
    "pandas": table([["", *NUMBERS[:9]], *([str(n), *row.replace(".", "0")] for n, row in enumerate(ROWS))]),
    "row letters": table(
        [["", *NUMBERS[1:]], *([n, *row] for n, row in zip("ABCDEFGHJ", ROWS, strict=True))], ";"
    ),
    "padded floats": table(
        [["", *NUMBERS[1:], ""], *([f"{n}.0", *row, ""] for n, row in enumerate(ROWS, 1))]
    ),
    "column numbers": table([NUMBERS[1:], *ROWS]),
    "named rows": table([f"r{n}", *row] for n, row in enumerate(ROWS, 1)),
    "typed labels": "  1 2 3 4 5 6 7 8 9\n"
    + table(([n, *row] for n, row in zip("ABCDEFGHI", ROWS, strict=True)), " "),
    "title rows": "Monday,,,,,,,,\n,,,,,,,,\nPage,1,,,,,,,\n" + table(ROWS).replace(".", ""),
    "nulls": json.dumps([[int(mark) if mark != "." else None for mark in row] for row in ROWS]),
    "wrapped": json.dumps({"puzzle": ZEROS, "solution": SOLUTION}),
    "wrapped rows": json.dumps({"board": [list(map(int, row.replace(".", "0"))) for row in ROWS]}),
    "row strings": json.dumps(ROWS, indent=1),
    "solution first": f"{SOLUTION},{LINE}\n",
    "header": f"id;Solution;Clues;Puzzle\n7;{SOLUTION};41;{ZEROS}\n",
    "sudokuwiki": f"https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}",
    "exchange": f"https://sudokuexchange.com/play/?s={ZEROS}&d=2",
    "short exchange": "sudokuexchange.com/play/?s="
    + "".join(SOLUTION[at] + chr(75 + int(SOLUTION[at + 1])) for at in range(0, 80, 4))
    + SOLUTION[80],
    "secuso": f"https://sudoku.secuso.org/{ZEROS}",
    "coach": f"https://sudoku.coach/en/solver/{ZEROS}",
    "puzz.link": "https://puzz.link/p?sudoku/9/9/" + LINE.replace("..", "h"),
    "sudocle": "https://michelkraemer.com/sudocle/fpuzzles"
    + to_link({"givens": table(ROWS, " ")}, "f-puzzles").partition("=")[2]
    + "/",
    "solo": "3x3:" + LINE.replace("..", "b").translate({ord(d): f"{d}_" for d in "123456789"}),
    "opensudoku": f'<?xml version="1.0"?>\n<opensudoku>\n<game data="{ZEROS}"/>\n</opensudoku>\n',
    "pzprv3": "pzprv3\nsudoku\n9\n" + table(ROWS, " "),
}
JIGSAWS = {
    "spaced": f"{LINE} {LAYOUT}",
    "joined": ZEROS + LAYOUT,
    "letters first": f"{LETTERS},{LINE}\n",
    "two lines": f"{LINE}\n{LETTERS}\n",
    "letters below": table(ROWS, "")
    + "Regions\n"
    + table((LETTERS[at : at + 9] for at in range(0, 81, 9)), ""),
    "stacked": table(ROWS, "") + "\n" + table((LAYOUT[at : at + 9] for at in range(0, 81, 9)), ""),
    "header": f"regions,puzzle\n{LAYOUT},{LINE}\n",
    "sudokuwiki": f"https://www.sudokuwiki.org/jigsaw.htm?bd={ZEROS}&jigmap={LAYOUT}",
    "packed": "J9B"
    + "".join(base36(int(box) << 10 | int(d), 3) for box, d in zip(LAYOUT, ZEROS, strict=True)),
    "coach": coach({"givenDigits": ZEROS, "regions": list(map(int, LAYOUT))}),
}
KILLERS = {
    "sudokuwiki": COLOURS + "," + "".join(f"{total:02}" for total in TOTALS),
    "packed": "L9B"
    + "".join(base36(int(c) << 16 | total << 10, 4) for c, total in zip(COLOURS, TOTALS, strict=True)),
    "jsudoku": "3x3::k:" + "".join(f"{TOTALS[at - at % 3] * 256 + at // 3}:" for at in range(81)),
    "compact": "".join(base36(total, 1).upper() if total else "<" for total in TOTALS),
    "solo": "3x3k:zzzc," + "bbd" + "bd" * 7 + "bb" + "_" * 72 + "," + "".join(f"{t}b" for t in TOTALS if t),
}
KILLERS["two lines"] = KILLERS["sudokuwiki"].replace(",", "\n")
KILLERS["in a table"] = f"name,puzzle\nOne,{KILLERS['jsudoku']} # hard\n"
GAMES = {
    "sdx": table((MARKS[at : at + 9] for at in range(0, 81, 9)), " "),
    "hodoku": f":0000:x:{LINE[:2]}+3{LINE[3:]}:" + " ".join(f"{digit}14" for digit in "1236789") + "::",
    "sudokuwiki": "S9B" + "".join(base36(code, 2) for code in [1, 2, 9 + 3, 18 + 24, *map(int, ZEROS[4:])]),
    "coach": coach({"givenDigits": ZEROS, "userDigits": "003", "userCellCandidates": "0-0-0-48"}),
}
NURIKABES = {
    "picture": "2...\n....\n.3.?\n....\n....\n",
    "spaced under its size": "5 4\n2 - - -\n- - - -\n- 3 - ?\n- - - -\n- - - -\n",
    "csv": "2,,,\n,,,\n,3,,?\n,,,\n,,,\n",
    "pzprv3": "pzprv3.1\nnurikabe\n5\n4\n2 . . . \n. . . . \n. 3 . - \n. . . . \n. . . . \n",
}
TEXTS = [text for forms in (CLASSIC, JIGSAWS, KILLERS, GAMES, NURIKABES) for text in forms.values()]
