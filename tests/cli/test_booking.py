import re

import pytest

from whydoku import solve

pypdf = pytest.importorskip("pypdf")


def pages_of(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def test_a_booklet_has_the_rules_once_then_puzzles_by_difficulty_nudges_and_solutions(whydoku, tmp_path):
    made, booklet = tmp_path / "four.jsonl", tmp_path / "four.pdf"
    assert whydoku("generate", "killer", "--size", 4, "--count", 4, "-o", made).status == 0
    assert whydoku("book", made, "-o", booklet, "--per-page", 2).status == 0
    pages = pages_of(booklet)
    labels = [re.findall(r"(\d)\. .* \(\w+, (\d\.\d)\)", page) for page in pages]
    assert [len(found) for found in labels] == [0, 2, 2, 0, 0]
    ratings = [rating for found in labels for _, rating in found]
    assert ratings == sorted(ratings)
    assert "".join(pages).count("No digit repeats in a cage") == 1
    assert (pages[3].count("Start with"), pages[4].count("Solution ")) == (4, 4)


def test_a_rule_that_only_some_puzzles_have_names_them_and_a_faulty_puzzle_is_left_out(whydoku, tmp_path):
    lines = [whydoku("convert", name, "--json").out for name in ("killer-6x6", "nurikabe-6x6")]
    (tmp_path / "mixed.jsonl").write_text("".join(lines) + '{"title": "Empty", "size": 4}\n')
    run = whydoku("book", tmp_path / "mixed.jsonl", "-o", tmp_path / "mixed.html", "--guides")
    page = (tmp_path / "mixed.html").read_text("utf-8")
    assert (run.status, "Empty has several solutions" in run.err) == (1, True)
    assert re.search(r"Puzzle \d: No digit repeats in a cage", page)
    assert page.count(">Guide to puzzle 2<") == 2  # in the contents, and as a heading


def test_one_seed_deals_another_solution_in_another_band(whydoku):
    easy, medium = (
        whydoku("generate", "sudoku", "--band", band, "--json").lines[0] for band in ("easy", "medium")
    )
    assert solve(easy).digits != solve(medium).digits


def test_a_pictures_suffix_gets_a_picture_of_the_blank_puzzle(whydoku, tmp_path):
    assert whydoku("convert", "killer-6x6", "-o", tmp_path / "blank.svg").status == 0
    assert whydoku("generate", "killer", "--size", 4, "-o", tmp_path / "blank.pdf").status == 0
    assert (tmp_path / "blank.svg").read_text("utf-8").startswith("<svg")
    assert "No digit repeats in a cage" in pages_of(tmp_path / "blank.pdf")[0]
