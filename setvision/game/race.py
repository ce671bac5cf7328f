"""Players racing on one layout: scores, penalties, and one round after another."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from setvision.game.cards import Card
from setvision.game.play import (
    LEVELS,
    SET_POINTS,
    LevelName,
    Round,
    RuleError,
    call_points,
    clean_name,
)
from setvision.game.sets import find_sets

MAX_PLAYERS = 12
LOCK_SECONDS = 10.0
# A call that names no layout is taken as late if it comes this soon after another's right call.
_TIE_SECONDS = 1.0


@dataclass(frozen=True)
class Ruling:
    accepted: bool
    reason: str
    hint: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Move:
    number: int
    kind: str  # joined, set, no_set or wrong_call
    player: str
    cards: tuple[Card, ...] = ()


class Race:
    """Times are seconds on any one clock. In practice, a wrong No Set is free and earns a hint."""

    def __init__(self, level: LevelName, chance: random.Random, practice: bool = False) -> None:
        self.level, self.practice = level, practice
        self._chance = chance
        self.round = Round(LEVELS[level], chance)
        self.layout = 1  # counts the changes to the table
        self.scores: dict[str, int] = {}
        self.rounds_finished = 0
        self.last_round: dict[str, int] = {}
        self.moves: deque[Move] = deque(maxlen=20)
        self._scores_before: dict[str, int] = {}
        self._locked_until: dict[str, float] = {}
        self._upheld = ("", 0, 0.0)  # by whom, the layout that it led to, and when

    @property
    def version(self) -> int:
        return self.moves[-1].number if self.moves else 0

    def join(self, name: str) -> str:
        if len(self.scores) >= MAX_PLAYERS:
            raise RuleError(f"the game is full, with {MAX_PLAYERS} players")
        name = clean_name(name, self.scores)
        self.scores[name] = 0
        self._record("joined", name, 0)
        return name

    def locked_for(self, player: str, now: float) -> float:
        return max(0.0, self._locked_until.get(player, now) - now)

    def claim(self, player: str, cards: Sequence[Card]) -> Ruling:
        if objection := self.round.objection(cards):
            return Ruling(False, objection)
        self.round.take(cards)
        self._record("set", player, SET_POINTS, tuple(cards))
        self._next_layout()
        return Ruling(True, "A SET!")

    def call_no_set(self, player: str, now: float, layout: int | None = None) -> Ruling:
        if wait := self.locked_for(player, now):
            return Ruling(False, f"Wait {wait:.0f} more seconds before calling No Set again.")
        caller, led_to, when = self._upheld
        tied = caller != player and led_to == self.layout and now - when < _TIE_SECONDS
        if tied if layout is None else layout != self.layout:
            return Ruling(False, "The table has just changed. That call costs nothing.")
        table = self.round.table
        points = call_points(table)
        if points > 0:
            more = "Three more cards." if self.round.deck else "That ends the game."
            self.round.uphold_no_set()
            self._record("no_set", player, points)
            self._next_layout()
            self._upheld = (player, self.layout, now)
            return Ruling(True, f"Right, there was no SET. {more}")
        if self.practice:
            hint = tuple(table[index] for index in find_sets(table)[0][:2])
            return Ruling(False, "There is a SET. Here are two of its cards: find the third.", hint)
        self._locked_until[player] = now + LOCK_SECONDS
        self._record("wrong_call", player, points)
        return Ruling(False, "There is a SET on the table. That costs a point.")

    def _record(self, kind: str, player: str, points: int, cards: tuple[Card, ...] = ()) -> None:
        self.scores[player] += points
        self.moves.append(Move(self.version + 1, kind, player, cards))

    def _next_layout(self) -> None:
        self.layout += 1
        if self.round.over:
            before, self._scores_before = self._scores_before, dict(self.scores)
            self.last_round = {name: n - before.get(name, 0) for name, n in self.scores.items()}
            self.rounds_finished += 1
            self.round = Round(LEVELS[self.level], self._chance)
