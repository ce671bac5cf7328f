"""The geometry's SETless collections, laid on a table and photographed."""

import pytest

import setvision
from datasets.staged import Stage
from setvision.game import DECK
from setvision.geometry import nines, twenty_cap
from tests.support import jpeg, named, names, run

CAP = [card for card in DECK if card in twenty_cap()]


@pytest.mark.parametrize("cards", [CAP, *nines().values()])
def test_verify_upholds_them(cards):
    photo = jpeg(Stage(len(cards)).photo([card for card in DECK if card in cards]))
    assert run("verify", "-", "--expect", len(cards), stdin=photo).returncode == 0


def test_any_twenty_first_card_makes_a_set():
    stage = Stage(21)
    for card in set(DECK) - set(CAP):
        reading = setvision.read(stage.photo([*CAP, card])).verify(21)
        assert (reading.verdict, names(reading)) == ("set", named([*CAP, card]))
