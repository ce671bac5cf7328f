import random

import pytest

from setvision.game import DECK, find_sets
from setvision.game.play import LEVELS, Round, RuleError
from setvision.game.referee import Referee
from setvision.game.scoresheet import Call, Credit, Look, Scoresheet
from tests.support import SAMPLE_CARDS, SETLESS, sets_among

A_SET = sets_among(SAMPLE_CARDS)[0]
REST = [card for card in SAMPLE_CARDS if card not in A_SET]
FRESH = [card for card in DECK if card not in SAMPLE_CARDS + SETLESS][:3]


def kinds(*tables, live=False):
    referee = Referee()
    events = [event.kind for table in tables for event in referee.look(table, live=live)]
    return [kind for kind in events[1:] if kind != "no_set"]


def test_each_kind_of_move():
    assert kinds(SAMPLE_CARDS, SAMPLE_CARDS[::-1], [], SAMPLE_CARDS) == []
    assert kinds(SAMPLE_CARDS, REST + FRESH) == ["set_taken", "deal"]
    assert kinds(SAMPLE_CARDS, SAMPLE_CARDS[:9]) == ["not_a_set"]
    assert kinds(SETLESS, SETLESS[3:] + FRESH) == ["swap", "deal"]
    assert kinds(SAMPLE_CARDS, SAMPLE_CARDS[1:] + FRESH[:1]) == ["changed"]


def test_a_live_move_may_be_made_one_card_at_a_time():
    taking = [REST + A_SET[count:] for count in range(4)]
    dealing = [REST + FRESH[:count] for count in (1, 2, 3)]
    assert kinds(*taking, *dealing, live=True) == ["set_taken", "deal"]
    assert kinds(SAMPLE_CARDS, SAMPLE_CARDS[1:], SAMPLE_CARDS, live=True) == []


def test_no_set_is_announced_once_and_only_when_sure():
    referee = Referee()
    looks = [referee.look(SETLESS, sure) for sure in (False, True, True)]
    assert [[event.kind for event in events] for events in looks] == [["deal"], ["no_set"], []]


def test_a_taken_card_that_comes_back_is_warned_of():
    referee = Referee()
    referee.look(SAMPLE_CARDS), referee.look(REST)
    [warning] = referee.look(REST + A_SET[:1])[0].warnings
    assert A_SET[0].name in warning


@pytest.mark.parametrize("seed", range(40))
def test_whole_games_with_the_last_card_face_down(seed):
    game, referee = Round(LEVELS["expert"], random.Random(seed)), Referee()
    last, events = game.deck[0], []
    while not game.over:
        if last in game.table and last not in referee.seen:
            events += referee.look([card for card in game.table if card != last], live=True)
            assert referee.last_card == last
        events += referee.look(game.table)
        sets = find_sets(game.table)
        game.take([game.table[index] for index in sets[0]]) if sets else game.uphold_no_set()
    events += referee.look(game.table)
    assert referee.taken == set(game.taken)
    assert events[-1].kind == "game_over" and "sum to zero" in events[-1].message
    assert not any(event.warnings for event in events)


def test_a_leftover_that_cannot_be_right_is_warned_of():
    referee = Referee()
    referee.look(DECK)
    assert "do not sum to zero" in referee.look(SETLESS[:3])[-1].warnings[0]


def test_scores_follow_the_journal():
    journal = [Look(SAMPLE_CARDS), Call("B"), Look(REST), Credit("A", 1), Look(SETLESS)]
    journal += [Call("A"), Call("B"), Look(SETLESS, sure=False), Call("B")]
    assert Scoresheet("AB", journal).scores == {"A": 2, "B": -1}
    assert Scoresheet("AB", journal[:3]).scores == {"A": 0, "B": -1}
    for wrong in (Credit("A", 0), Call("C")):
        with pytest.raises(RuleError):
            Scoresheet("AB", [*journal, wrong])
