import io
import pickle
import tracemalloc
import zipfile
from itertools import islice

import pytest

from whydoku.formats import Options, read

LINE = "..3.1.6..9..3.5..1.........1.8..2.4.7.......8..67.8.....26.95..8..2.3..9..5.1.3.."
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GIVENS = "\n".join(" ".join(row) for row in ROWS)


def only(source, options=Options()):  # noqa: B008
    (entry,) = read(source, options)
    return entry


def ruled(rule, spacer=" "):
    rows = [" | ".join(spacer.join(row[start : start + 3]) for start in (0, 3, 6)) for row in ROWS]
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


def sheet(delimiter, cell="{}"):
    return "\n".join(delimiter.join(cell.format(mark.strip(".")) for mark in row) for row in ROWS) + "\n"


SAVED = {
    "zeros": LINE.replace(".", "0"),
    "underscores": LINE.replace(".", "_") + "\n",
    "rating after a tab": LINE + "\t2.3\n",
    "title above one line": f"Tuesday 12\n\n{LINE}\n",
    "spaced line": " ".join(LINE),
    "nine lines": "\n".join(ROWS),
    "blank lines": "\n\n" + "\n\n".join(ROWS) + "\n\n",
    "title and date": "Puzzle 7, hard\n2024-01-05\n" + "\n".join(ROWS),
    "ruled": ruled("------+-------+------"),
    "ss": "*-----------*\n" + ruled("|---+---+---|", "") + "\n*-----------*",
    "box drawing": ruled("──────┼───────┼──────").replace("|", "│"),
    "sdk": "#AAnn\n#DA puzzle\n[Puzzle]\n" + "\n".join(ROWS) + "\n[State]\n" + "123456789\n" * 9,
    "commas": sheet(","),
    "semicolons": "sep=;\n" + sheet(";"),
    "tabs": sheet("\t"),
    "quoted": sheet(",", '"{}"'),
    "padded title row": "My puzzle,,,,,,,,\n,,,,,,,,\n" + sheet(","),
    "column letters": "A,B,C,D,E,F,G,H,I\n" + sheet(","),
    "trailing delimiter": sheet(",").replace("\n", ",\n"),
    "trailing empty rows": sheet(",") + ",,,,,,,,\n" * 3,
    "json rows": str([[int(mark.replace(".", "0")) for mark in row] for row in ROWS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_grid_reads_as_the_clean_one(form):
    entry = only(SAVED[form])
    assert entry.error is None
    assert entry.data["givens"] == GIVENS


UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["é", "Café", "„Gruß“", "½ ± ½", "üüb"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_do_not_matter(tmp_path, encoding, end):
    path = tmp_path / "grid.txt"
    for title in WESTERN + (["Łódź", "数独", "🧩"] if encoding in UNICODE else []):
        path.write_bytes(end.join([title, *ROWS]).encode(encoding))
        data = only(path).data
        assert (data["title"], data["givens"]) == (title, GIVENS)


def test_a_collection_may_join_files_from_different_systems(tmp_path):
    line = '{"title": "Café", "size": 4}\n'
    (path := tmp_path / "all.jsonl").write_bytes(b"".join(map(line.encode, ["utf-8", "cp1252", "utf-8-sig"])))
    assert [entry.data["title"] for entry in read(path)] == ["Café"] * 3


def test_a_workbook_is_refused_with_advice(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "grid.xlsx", "w") as workbook:
        workbook.writestr("sheet.xml", LINE)
    assert "save a workbook as CSV" in str(only(path).error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[:-1], "80 cells"),
        ("\n".join(ROWS[:8]), "8 rows of 9"),
        ("\n".join([*ROWS[:4], ROWS[4] + ".", *ROWS[5:]]), "line 5 has 10 cells"),
        ("\n".join([*ROWS[:4], "7...O...8", *ROWS[5:]]), "r5c5: 'O'"),
        ("missing.sdk", "no such file"),
        ("\n\n", "empty"),
        ("Dear diary,\nno puzzle today.\n", "found no puzzle"),
    ],
)
def test_a_bad_grid_is_refused_with_the_cause(text, cause):
    assert cause in str(only(text).error)


def test_sixteen_by_sixteen_takes_numbers_letters_or_hex():
    def grid(first, gap=""):
        return "\n".join([gap.join(first), *[gap.join("." * 16)] * 15])

    numbers = [str(number) for number in range(1, 17)]
    for text in (grid(numbers, " "), grid("123456789ABCDEFG"), grid("ABCDEFGHIJKLMNOP")):
        assert only(text).data["givens"].split()[:16] == numbers
    assert only(grid("0123456789ABCDEF")).data["digits"] == "0-15"


def test_sixteen_small_puzzles_are_not_one_large_one():
    assert [entry.data["size"] for entry in read("1....2....3....4\n" * 16)] == [4] * 16


def test_zero_is_a_digit_only_beside_another_blank():
    options = Options(digits="0-8")
    assert only("09" + "." * 79, options).data["givens"].startswith("0 0 .")
    assert only("09" + "0" * 79, options).data["givens"].startswith(". 0 .")


def test_one_bad_line_does_not_stop_a_collection():
    entries = list(read(f"puzzle\trating\n{LINE}\t1.2\n{LINE[:50]}\nnonsense\n{LINE}\n"))
    assert [entry.error is None for entry in entries] == [True, False, False, True]
    assert str(pickle.loads(pickle.dumps(entries[1])).error).startswith("line 3: 50 cells")


def test_grids_may_stand_one_below_another():
    text = "".join(f"Grid {number:02}\n" + "\n".join(ROWS) + "\n" for number in range(1, 16))
    assert [(e.data["title"], e.data["givens"]) for e in read(text)][-2:] == [
        ("Grid 14", GIVENS),
        ("Grid 15", GIVENS),
    ]


def test_a_collection_streams(tmp_path):
    path = tmp_path / "many.sdm"
    path.write_text(f"{LINE}\n" * 50_000)
    tracemalloc.start()
    assert len(list(islice(read(path), 3))) == 3
    assert tracemalloc.get_traced_memory()[1] < 1_000_000
    tracemalloc.stop()


def test_standard_input_is_read_and_left_open(monkeypatch):
    monkeypatch.setattr("sys.stdin", stdin := io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16"))))
    assert only("-").data["givens"] == GIVENS
    assert not stdin.closed
