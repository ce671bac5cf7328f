"""The shipped weights, held to the accuracy that they have reached on real photos and films."""

import pytest

from tests.support import assert_script_passes

SURE = "--max unflagged=0 false_sets=0"
# A photo or so is left to spare, as processors and JPEG decoders round differently.
BOUNDS = {
    "photos": "cards=0.996 tables=0.97 clean=0.89 decided=0.97",
    "hard": "tables=0.9 clean=0.58 decided=0.92",
    "game": "tables=1 decided=1 clean=0.96",
}


@pytest.mark.parametrize("folder", BOUNDS)
def test_real_photos(shared, folder):
    labels = shared / "bench" / folder / "labels.json"
    bounds = f"-v --min {BOUNDS[folder]} {SURE} wrong_verdicts=0 phantoms=0 silent=0"
    assert_script_passes(shared / "bench/score.py", labels, *bounds.split())


def test_real_tables_with_something_gone_wrong(shared):
    bounds = f"-v --min exact=0.975 decided=0.965 {SURE} false_verdicts=0"
    assert_script_passes(shared / "bench/mishaps.py", *bounds.split())


def test_a_staged_film_and_the_real_game(shared):
    bounds = "-v --count 1 --min scenes=1 game=1 --max false_verdicts=0"
    assert_script_passes(shared / "bench/films.py", *bounds.split())
