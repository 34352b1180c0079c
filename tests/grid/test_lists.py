from whydoku.grid.lists import in_order, plural


def test_a_filling_with_a_negative_value_does_not_run_its_signs_together():
    assert in_order([6, 2, 8]) == "6-2-8"
    assert in_order([6, -2, 8]) == "(6, -2, 8)"


def test_plurals_are_spelt_as_in_english():
    nouns = ["cage", "inequality", "box", "sandwich", "key", "X"]
    assert [*map(plural, nouns)] == ["cages", "inequalities", "boxes", "sandwiches", "keys", "Xs"]
