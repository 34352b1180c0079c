from tests.support import found, position, texts


def test_a_digit_with_one_place_in_a_box_goes_there():
    state = position("r2c8=6 r3c5=6 r1c2=8 r1c3=5")
    assert found("hidden-single", state) == {"r1c1=6"}
    assert texts("hidden-single", state)[0] == "Box 1 needs a 6. The 6s in r2c8 and r3c5 leave only r1c1."


def test_a_digit_with_two_places_is_no_single():
    assert found("hidden-single", position("r2c8=6 r3c5=6 r1c2=8")) == set()


def test_a_cell_that_sees_eight_digits_is_the_ninth():
    state = position("r1c2=1 r1c3=2 r1c7=3 r5c1=4 r6c1=5 r9c1=6 r2c2=7 r3c3=8")
    assert found("naked-single", state) == {"r1c1=9"}


def test_a_cell_that_sees_seven_digits_is_no_single():
    assert found("naked-single", position("r1c2=1 r1c3=2 r1c7=3 r5c1=4 r6c1=5 r9c1=6 r2c2=7")) == set()


def test_a_last_pencil_mark_is_taken_at_once():
    assert found("last-mark", position("r1c1!=1 r1c1!=2 r1c2=3", size=4)) == {"r1c1=4"}


def test_a_cell_with_no_pencil_marks_has_to_be_looked_for():
    assert found("last-mark", position("r1c3=1 r2c1=2 r1c2=3", size=4)) == set()
