"""The rules text of a link that we write, for the person who will play it."""

from collections.abc import Mapping
from typing import Any

_SENTENCES = {
    "sudoku": "Normal Sudoku rules apply.",
    "nurikabe": "Nurikabe: shade some cells as water. All water is connected, with no 2x2 block. Each island "
    "holds one number and has that many cells; a ? may have any number.",
    "regions": "The outlined regions take the place of the boxes.",
    "extra_regions": "Digits do not repeat in a shaded extra region.",
    "diagonal-down": "Digits do not repeat on the negative diagonal.",
    "diagonal-up": "Digits do not repeat on the positive diagonal.",
    "anti-knight": "Cells a knight's move apart cannot hold the same digit.",
    "anti-king": "Cells a king's move apart cannot hold the same digit.",
    "disjoint-groups": "Cells in the same position in their boxes cannot hold the same digit.",
    "non-consecutive": "Adjacent cells with no dot between them cannot hold consecutive values.",
    "cages": "Digits do not repeat in a cage, and its values sum to its total, if it shows one.",
    "contract-killer": "Contracts: every cage has exactly two living cells. In reading order their "
    "digits give the row and the column of the cage's target, which is dead and has the value 0. No "
    "two cages share a target, and every dead cell is a target. A living cell's value is its digit.",
    "arrows": "The values along an arrow sum to the value in its circle, or to the number in its pill.",
    "thermos": "Values on a thermometer strictly increase from the bulb.",
    "whispers": "Neighbours on a green line differ by at least half the grid's size, rounded up.",
    "renbans": "A purple line holds a set of consecutive values, in any order.",
    "palindromes": "A grey line is a palindrome.",
    "between_lines": "Values on a line between two circles lie strictly between the values in the circles.",
    "white_dots": "Values joined by a white dot differ by 1, or by the number on the dot.",
    "black_dots": "Of two values joined by a black dot, one is twice the other, or the dot's number "
    "of times.",
    "ratio-negative": "All black dots are given.",
    "x": "Values joined by an X sum to 10.",
    "v": "Values joined by a V sum to 5.",
    "xv-negative": "All Xs and Vs are given.",
    "digit-islands": "Every cell is water or land. All water is connected, with no 2x2 block. An "
    "island has as many cells as its largest digit, and no digit twice. The digit beside a W or an "
    "L counts the water or land cells in that row or column.",
    "xv-products": "Digits joined by an X sum to 10, or their product is spelled by the next one or "
    "two cells to the right or below. Digits joined by a V sum to 5, or the one at its open end is "
    "greater. The cells of a mark, with any product, are all water or all land. Every sum of 10, "
    "product and sum of 5 is marked; where both marks are due, the X stands alone.",
    "given_shading": "Blue cells are water and green cells are land.",
    "little_killers": "A number outside the grid with an arrow is the sum of that diagonal.",
    "sandwiches": "A number outside a row or column is the sum sandwiched between its lowest and "
    "highest digits.",
    "odd": "A grey circle holds an odd digit.",
    "even": "A grey square holds an even digit.",
    "minimums": "A minimum cell is lower than its unmarked neighbours.",
    "maximums": "A maximum cell is higher than its unmarked neighbours.",
    "quadruples": "The digits in a circle appear in the four cells around it.",
    "clones": "Clones hold the same digits in the same places.",
    "fog": "A correct digit clears the fog from its cell and the eight around it.",
}


def describe(data: Mapping[str, Any], size: int) -> str:
    present = {*data["rules"], *(key for key, value in data.items() if value)}
    digits = str(data.get("digits", ""))
    gaps = {line.get("gap") for line in data.get("whispers", ()) if isinstance(line, dict)}
    sentences = dict(_SENTENCES)
    if digits:
        zero = f"; enter {size} for 0" if digits.startswith("0") else ""
        sentences["sudoku"] += f" The digits are {digits}{zero}."
    if "xv-products" in present:
        del sentences["x"], sentences["v"]
    for gap in sorted(gaps - {None, (size + 1) // 2}, key=str):
        sentences["whispers"] += f" On an orange line they differ by at least {gap}."
    return "\n".join(sentence for key, sentence in sentences.items() if key in present)
