"""The cards left when a game ends. The deck and every SET sum to zero, so they do too."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count

from setvision.game.cards import DECK, Card, CardError, in_deck_order
from setvision.game.sets import sums_to_zero
from setvision.geometry.affine import Cards, is_cap, lines
from setvision.geometry.conics import twenty_cap

SIZES = (6, 9, 12, 15, 18)


@dataclass(frozen=True)
class Ending:
    """Whether cards can be left over: if so the SETs that take all the rest, else the reason."""

    cards: Cards
    sets: tuple[Cards, ...] = ()
    reason: str = ""

    @property
    def possible(self) -> bool:
        return not self.reason


def _cover(left: Cards, usable: list[Cards], budget: Iterator[int]) -> list[Cards] | None:
    """Exact cover, most constrained card first. Raises StopIteration when the budget is spent."""
    if not left:
        return []
    next(budget)
    through: dict[Card, list[Cards]] = {card: [] for card in DECK if card in left}
    for line in usable:
        for card in line:
            through[card].append(line)
    for line in min(through.values(), key=len):
        rest = _cover(left - line, [other for other in usable if other.isdisjoint(line)], budget)
        if rest is not None:
            return [line, *rest]
    return None


def partition(cards: Cards) -> list[Cards] | None:
    """Disjoint SETs that use up all these cards, or None if there are none such."""
    usable = sorted((line for line in lines() if line <= cards), key=_indices)
    for attempt in count():
        # An unlucky first choice can take ages to refute, so restart with ever more patience.
        random.Random(attempt).shuffle(usable)
        try:
            return _cover(cards, usable, iter(range(round(200 * 1.3**attempt))))
        except StopIteration:
            continue
    raise AssertionError("count() is endless")


def _indices(cards: Cards) -> list[int]:
    return sorted(card.index for card in cards)


def ending(leftover: Collection[Card]) -> Ending:
    """Whether a game can end with exactly these cards on the table."""
    cards = frozenset(leftover)
    if len(cards) % 3:
        return Ending(cards, reason=f"cards leave in threes, and {len(cards)} is no multiple of 3")
    if not is_cap(cards):
        return Ending(cards, reason="they hold a SET, so play would go on")
    if not sums_to_zero(cards):
        return Ending(cards, reason="they do not sum to zero")
    sets = partition(frozenset(DECK) - cards)
    if sets is None:
        return Ending(cards, reason="the other cards cannot all be taken as SETs")
    return Ending(cards, tuple(sets))


def find_leftover(size: int, seed: int = 0) -> Ending:
    """Search the 20-cap's subsets, which are all SETless, for a leftover of this size."""
    if size not in SIZES:
        raise CardError(f"a leftover has 6, 9, 12, 15 or 18 cards, not {size}")
    rng, cap = random.Random(seed), in_deck_order(twenty_cap())
    while not (found := ending(rng.sample(cap, size))).possible:
        pass
    return found
