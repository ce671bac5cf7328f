"""The rules of play: dealing, taking SETs, and calling No Set."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from setvision.game.cards import DECK, Card
from setvision.game.sets import find_sets, why_not

LevelName = Literal["beginner", "intermediate", "expert"]
SET_POINTS, RIGHT_CALL_POINTS, WRONG_CALL_POINTS = 1, 1, -1


@dataclass(frozen=True)
class Level:
    deck: tuple[Card, ...]
    table_size: int


_RED = tuple(card for card in DECK if card.color == "red")
LEVELS: dict[LevelName, Level] = {
    "beginner": Level(tuple(card for card in _RED if card.shape == "oval"), 6),
    "intermediate": Level(_RED, 9),
    "expert": Level(DECK, 12),
}


class RuleError(ValueError):
    """Something that the rules or the limits do not allow."""


def is_setless(table: Collection[Card]) -> bool:
    return not find_sets(list(table))


def call_points(table: Collection[Card]) -> int:
    """What a No Set call on this table scores."""
    return RIGHT_CALL_POINTS if is_setless(table) else WRONG_CALL_POINTS


def clean_name(name: str, others: Collection[str], longest: int = 24) -> str:
    """A player's name with its spaces tidied. Raises RuleError if it is unusable or in use."""
    name = " ".join(name.split())
    if not 0 < len(name) <= longest:
        raise RuleError(f"a name has 1 to {longest} characters")
    # The zero-width joiner is part of many emoji.
    if not name.replace("\u200d", "").isprintable():
        raise RuleError("a name cannot hold control characters")
    if name.casefold() in map(str.casefold, others):
        raise RuleError(f"{name} is already playing; choose another name")
    return name


class Round:
    """One pass through a deck, dealt from its end. Every card is in `deck`, `table` or `taken`."""

    def __init__(self, level: Level, rng: random.Random) -> None:
        self.level = level
        self.deck = rng.sample(level.deck, len(level.deck))
        self.table = [self.deck.pop() for _ in range(level.table_size)]
        self.taken: list[Card] = []
        self.over = False

    @property
    def deals(self) -> int:
        return len(self.deck) // 3

    def objection(self, cards: Sequence[Card]) -> str:
        """Why these cards cannot be taken; empty if they can."""
        if len(cards) != 3 or len(set(cards)) != 3:
            return "A SET is three different cards."
        if absent := [card for card in cards if card not in self.table]:
            where = "already taken" if absent[0] in self.taken else "not on the table"
            return f"{absent[0]} is {where}."
        reason = why_not(*cards)
        return reason and f"Not a SET. {reason[0].upper()}{reason[1:]}."

    def take(self, cards: Sequence[Card]) -> None:
        """Take a SET. Its gaps are filled from the deck, or else by the table's last cards."""
        if objection := self.objection(cards):
            raise RuleError(objection)
        self.taken += cards
        if self.deck and len(self.table) <= self.level.table_size:
            kept, spare = self.table, [self.deck.pop() for _ in cards]
        else:
            kept, spare = self.table[:-3], [card for card in self.table[-3:] if card not in cards]
        self.table = [spare.pop(0) if card in cards else card for card in kept]
        self.over = not self.table

    def uphold_no_set(self) -> None:
        """Deal three more onto a SETless table, or end the round if the deck is empty."""
        if not is_setless(self.table):
            raise RuleError("There is a SET on the table.")
        if self.deck:
            self.table += [self.deck.pop() for _ in range(3)]
        else:
            self.over = True
