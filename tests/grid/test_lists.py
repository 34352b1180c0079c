from whydoku.grid.lists import in_order


def test_a_filling_with_a_negative_value_does_not_run_its_signs_together():
    assert in_order([6, 2, 8]) == "6-2-8"
    assert in_order([6, -2, 8]) == "(6, -2, 8)"
