import json

from tests.formats.test_drawings import drawn, line
from tests.formats.test_links import exported, fpuzzle
from whydoku.formats import read

TWO_GAPS = ["r1c1 r1c2", {"cells": "r2c1 r2c2", "gap": 3}]
FROM_RELEASE_1 = (
    "https://sudokupad.app/fpuzzlesN4IgzglgXgpiBcAWANCATgVwDYzDALgiAHID2aAtgIZYAEAyhgCakDWGtmOYtVADnywBPA"
    "HQAdAHbEYEAOYALAEakMaHqQm9astDBiasECTFpMIAM3Mw0tRUN75aOKmEfya52vnkmdEJgDkPJCwyJwqEkwwTLQYfCK0APKaVJr"
    "kqbImhsZePvZmlta29lSOzq60AMwiIKh+TAgA2o3AAL7IbR3tbQC6yC3dg119A11jvf2dU4M9fSAA7vIQYHzWYE2g2bhNjSAASgC"
    "MAMIHtfvHAEwgs90gW+vwzfsXJ2d7L1ezqABuNBhw8BAlRArTmWw2dyM20eu0Or1QcM+cxU+C2RyIAGIAGwAdgAYgAGXFneb+bwI"
    "AkiSqoZbSeZHDSuNBUIyEeD4TAwW73HbPeF8pGoFFozF4vEAQQJiAJJLJ8gpVJpYDpDIkTJZEjZHP+oNQiyELHYCFAXGhuzAzDYG"
    "GurVaQA==="
)


def test_the_text_gives_the_gap():
    purple = [line((3, 1), (3, 2), color="#f6f")]
    for text in ("Digits on a purple line differ by at least 4.", "Dutch whispers."):
        assert drawn(text, lines=purple).data["whispers"] == [{"cells": "r3c1 r3c2", "gap": 4}]


def test_a_loop_keeps_its_last_step():
    entry = drawn("German whispers.", lines=[line((1, 1), (1, 2), (2, 1), (1, 1), color="#6f6")])
    assert entry.data["whispers"] == ["r1c1 r1c2 r2c1 r1c1"]


def test_each_gap_has_its_own_colour_in_a_link():
    table = exported({"size": 4, "whispers": TWO_GAPS})
    assert fpuzzle(whispers=table["whispers"]).data["whispers"] == TWO_GAPS
    copies = [{key: copy[key] for key in ("lines", "outlineC")} for copy in table["line"]]
    assert fpuzzle(line=copies, ruleset=table["ruleset"]).data["whispers"] == TWO_GAPS
    assert next(read(json.dumps(table))).data["whispers"] == TWO_GAPS


def test_a_link_from_release_1_opens_with_no_warning():
    entry = next(read(FROM_RELEASE_1))
    assert (entry.data["whispers"], entry.guessed, entry.notes) == (TWO_GAPS, False, ())
