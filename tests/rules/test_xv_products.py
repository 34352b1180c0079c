"""The published rules of XV Nurikabe VX, case by case."""

from itertools import combinations, permutations

import pytest

from whydoku.formats.building import build
from whydoku.grid.geometry import grid_of
from whydoku.grid.terms import digit, value
from whydoku.grid.view import view_of
from whydoku.rules.common.layers import shade
from whydoku.rules.common.xv import products
from whydoku.rules.digit_islands import SizedByDigits

RULES = ["sudoku", "digit-islands", "xv-products"]


def legal(picture, *, column=False, shading=None, start=0):
    """Whether digits and marks along the first row or column keep every X, V and unmarked edge among them."""
    grid = grid_of(9, 9)
    line = (grid.columns if column else grid.rows)[0][start:]
    digits, marks = [], {"x": [], "v": []}
    for word in picture.split():
        if word.isdigit():
            digits.append(int(word))
        else:
            a, b = line[len(digits) - 1 : len(digits) + 1]
            marks["x" if word == "X" else "v"].append(f"{a} {word} {b}" if word in "<>" else f"{a} {b}")
    shades = ["water" if sign == "#" else "land" for sign in shading or "#" * len(digits)]
    # The cells beyond the picture spell no product.
    answer = {value(cell): -1 for cell in line} | {shade(cell): "land" for cell in line}
    answer |= dict(zip(map(value, line), digits, strict=False))
    answer |= dict(zip(map(shade, line), shades, strict=False))
    view = view_of(build({"size": 9, "digits": "0-8", "rules": RULES, **marks}).setup)
    shown = set(line[: len(digits)])
    edges = [f for f in view.forms if len(f.clue.cells) == 2 and set(f.clue.cells) <= shown]
    return all(form.holds(answer) for form in edges)


@pytest.mark.parametrize("row", ["6 X 5 3 0", "5 V 0", "3 V 2 X 4 8", "4 X 5 2 0"])
def test_published_rows_are_legal(row):
    assert legal(row)


@pytest.mark.parametrize("column", ["6 V 5 V 3", "5 V 0", "0 V 5", "2 X 3 6 X 4", "7 V 0 2 X 8"])
def test_published_columns_are_legal(column):
    assert legal(column, column=True)


def test_the_published_product_that_skips_a_cell_is_illegal():
    assert not legal("4 X 8 0 3 2")
    assert legal("4 X 8 3 V 2")


def test_a_product_has_no_leading_zero_and_must_fit():
    assert not legal("2 X 4 0 8")
    assert legal("7 X 8 5 6", start=5)
    assert not legal("7 X 8 5", start=6)


def test_an_upright_v_in_a_row_is_only_a_sum():
    assert not legal("6 V 5")
    assert not legal("5 V 6", column=True)


def test_a_turned_v_is_a_sum_or_its_inequality():
    assert legal("6 > 5") and legal("5 < 6") and legal("1 > 4")
    assert not legal("5 > 6")


@pytest.mark.parametrize("column", ["4 6", "1 4", "7 8 5 6", "7 V 3", "8 V 7 5 6", "2 V 3 6"])
def test_a_mark_that_is_due_must_be_there_and_an_x_stands_alone(column):
    assert not legal(column, column=True)


def test_marks_and_products_share_a_shade():
    assert not legal("4 X 6", shading="#.")
    assert not legal("5 V 0", shading="#.")
    assert not legal("7 X 8 5 6", shading="###.")
    assert legal("2 X 3 6 0", shading="...#")
    assert legal("6 5", column=True, shading="#.")


def test_a_sum_ties_the_next_cells_only_if_they_spell_its_product_too():
    assert legal("2 X 8 1 7", shading="##..")
    assert not legal("2 X 8 1 6", shading="##..")


def test_the_products_are_the_published_sixteen_in_either_order():
    published = "23 24 25 27 28 34 36 37 38 45 47 48 56 58 67 78"
    factors = {order for pair in published.split() for order in permutations(map(int, pair))}
    assert sorted(products(range(9))) == sorted((a, b, *map(int, str(a * b))) for a, b in factors)


def test_an_island_holds_one_of_36_sets():
    grid = grid_of(1, 9)

    def is_island(digits):
        answer = {shade(cell): "land" if cell < len(digits) else "water" for cell in grid.cells}
        return SizedByDigits(grid).holds(answer | dict(zip(map(digit, grid.cells), digits, strict=False)))

    sets = {some for size in range(1, 10) for some in combinations(range(9), size) if is_island(some)}
    assert sets == {tuple(d for d in range(n + 1) if d != out) for n in range(1, 9) for out in range(n)}
    assert len(sets) == 36
    assert not is_island((3, 1, 1))
