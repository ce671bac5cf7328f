"""The 81 cards, and their vectors in Z3^4."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

Vector = tuple[int, ...]

# Each attribute's values, in the order of the coordinates -1, 0, 1.
VALUES: dict[str, tuple[Any, ...]] = {
    "number": (1, 2, 3),
    "color": ("red", "green", "purple"),
    "shading": ("solid", "striped", "open"),
    "shape": ("oval", "diamond", "squiggle"),
}
ATTRIBUTES = tuple(VALUES)
AXES = ("color", "number", "shape", "shading")
NUMBER_WORDS = {1: "one", 2: "two", 3: "three"}


class CardError(ValueError):
    """A card, or a list of cards, that the deck cannot supply."""


@dataclass(frozen=True)
class Card:
    number: int
    color: str
    shading: str
    shape: str

    def __post_init__(self) -> None:
        for attribute, values in VALUES.items():
            if getattr(self, attribute) not in values:
                raise CardError(f"{getattr(self, attribute)!r} is not a {spoken(attribute)}")

    @property
    def name(self) -> str:
        return f"{self.number} {self.color} {self.shading} {self.shape}"

    @cached_property
    def vector(self) -> Vector:
        """(colour, number, shape, shading), each -1, 0 or 1."""
        return tuple(VALUES[axis].index(getattr(self, axis)) - 1 for axis in AXES)

    @cached_property
    def index(self) -> int:
        """The card's place in `DECK`."""
        return DECK.index(self)

    @staticmethod
    def from_vector(vector: Vector) -> "Card":
        """The card at four integer coordinates, taken modulo 3."""
        if len(vector) != len(AXES):
            raise CardError(f"a card has four coordinates, not {len(vector)}")
        return _BY_VECTOR[tuple((entry + 1) % 3 - 1 for entry in vector)]

    def __str__(self) -> str:
        return self.name


def spoken(attribute: str) -> str:
    """An attribute's name as messages spell it."""
    return "colour" if attribute == "color" else attribute


def in_deck_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.index)


def names(cards: Iterable[Card]) -> list[str]:
    """The cards' names, in the deck's order."""
    return [card.name for card in in_deck_order(cards)]


DECK = tuple(Card(*values) for values in product(*VALUES.values()))
_BY_VECTOR = {card.vector: card for card in DECK}
