import os
from html import unescape
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support import position
from whydoku.explain.document import Document, Figure, Item, Numbered, printable
from whydoku.explain.outline import document_of
from whydoku.explain.picture import picture_of
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import grid_of
from whydoku.render import ink, write
from whydoku.render.drawing import drawing_of
from whydoku.render.svg import Library


def written(document, path, **options):
    write(document, path, **options)
    return path


def pages(path):
    return pytest.importorskip("pypdf").PdfReader(path).pages


def texts(path):
    return [" ".join(page.extract_text().split()) for page in pages(path)]


needs_reportlab = pytest.mark.usefixtures("reportlab")


@pytest.fixture
def reportlab():
    pytest.importorskip("reportlab")


def test_a_cage_is_one_closed_line_inside_its_cells():
    grid = grid_of(4, 4)
    (path,) = ink.border([grid.at(0, 0), grid.at(0, 1), grid.at(1, 0)], 5, ink.Pen())
    assert path.closed
    assert set(path.points) == {(5, 5), (115, 5), (115, 55), (55, 55), (55, 115), (5, 115)}


def test_a_cage_stays_open_toward_the_dark():
    grid = grid_of(4, 4)
    (path,) = ink.border([grid.at(0, 0)], 5, ink.Pen(), beyond=(grid.at(0, 1),))
    assert not path.closed
    assert path.points == [(60, 55), (5, 55), (5, 5), (60, 5)]


def test_a_layer_that_recurs_is_written_once():
    cages = [{"cells": "r1c1 r1c2", "total": 17}]
    drawings = [drawing_of(picture_of(position(know, cages=cages))) for know in ("r5c5=1", "r5c5=2")]
    library = Library(drawings)
    assert library.definitions().count(">17<") == 1
    assert not any(">17<" in library.element(drawing, "") for drawing in drawings)


def test_svg_is_well_formed_and_keeps_text_as_text(marked_up, markup, tmp_path):
    root = ElementTree.parse(written(marked_up, tmp_path / "a.svg")).getroot()
    tags = {element.tag.split("}")[1] for element in root.iter()}
    assert tags <= {"svg", "title", "rect", "defs", "g", "use", "path", "text"}
    assert root[0].text == printable(markup)


def test_html_keeps_text_as_text(marked_up, markup, tmp_path):
    page = written(marked_up, tmp_path / "a.html").read_text("utf-8")
    assert page.count("<script") == 1
    assert "<b>" not in page and "\x1b" not in page
    assert unescape(page).count(printable(markup)) == 16


def test_html_has_every_step_without_its_script_and_describes_every_picture(walked, tmp_path):
    walkthrough = walked("assassins-6x6")
    page = written(document_of(walkthrough, "full"), tmp_path / "a.html").read_text("utf-8")
    assert all(step.text in unescape(page) for step in walkthrough.steps)
    assert (
        page.count("<figure>") == page.count('role="img" aria-label="A 6 by 6 grid') > len(walkthrough.steps)
    )
    assert "://" not in page


def test_markdown_keeps_text_as_text(marked_up, markup, tmp_path):
    source = written(marked_up, tmp_path / "a.md").read_text("utf-8")
    page = MarkdownIt().enable("table").render(source)
    assert not any(tag in page for tag in ("<b>", "<script>", "<a ", "<code>z", "<em>y"))
    assert unescape(page).count(printable(markup)) == 15


@needs_reportlab
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_pdf_opens_with_the_blank_puzzle_and_its_rules(walked, tmp_path, paper, size):
    path = written(document_of(walked("assassins-6x6"), "brief"), tmp_path / "a.pdf", paper=paper)
    first, second = texts(path)[:2]
    assert tuple(map(round, pages(path)[0].mediabox[2:])) == size
    assert "Rules" in first and "Steps" not in first
    assert second.startswith("Steps") or " Steps " in second


@needs_reportlab
def test_pdf_splits_no_step(tmp_path):
    picture = picture_of(position())
    steps = [
        Numbered(n, f"Begin{n}.", "Why.", [Item("A line. " * 9)] * lines, [f"End{n}."], picture=picture)
        for n, lines in enumerate([3, 20, 0, 12, 70, 5])
    ]
    printed = texts(written(Document("Title", steps), tmp_path / "a.pdf"))
    for step in steps:
        assert sum(step.title in page and step.after[0] in page for page in printed) == 1


@needs_reportlab
def test_pdf_lets_a_step_too_long_to_shrink_run_on(tmp_path):
    step = Numbered(
        1, "Cases", "Why.", [Item(f"Line {n}.") for n in range(300)], picture=picture_of(position())
    )
    assert " ".join(texts(written(Document("Title", [step]), tmp_path / "a.pdf"))).count("Line ") == 300


@needs_reportlab
def test_pdf_keeps_text_as_text(marked_up, tmp_path):
    text = " ".join(texts(written(marked_up._replace(byline="Zoë 数独"), tmp_path / "a.pdf")))
    assert text.count("<b>&amp;</b>") >= 14
    assert "Zoë" in text


@pytest.mark.parametrize(
    ("name", "paper", "cause"),
    [("a.docx", "a4", "must end in"), ("missing/a.md", "a4", "no folder"), ("a.pdf", "a5", "unknown paper")],
)
def test_a_bad_request_names_its_cause(tmp_path, name, paper, cause):
    with pytest.raises(PuzzleError, match=cause):
        write(Document("Title", []), tmp_path / name, paper)
    assert not list(tmp_path.iterdir())


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.html"
    path.write_text("old")
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(PuzzleError, match="No space left"):
        write(Document("Title", [Figure(picture_of(position()))]), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.html", "old")]
