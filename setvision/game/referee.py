"""Following a real game from what lies on the table, one look after another."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from setvision.game.cards import DECK, Card, in_deck_order, names
from setvision.game.play import LEVELS, is_setless
from setvision.game.sets import completion, find_sets, sums_to_zero, why_not

_FULL_TABLE = LEVELS["expert"].table_size


@dataclass(frozen=True)
class Event:
    """`kind` is deal, set_taken, not_a_set, swap, changed, no_set or game_over."""

    kind: str
    cards: frozenset[Card]
    message: str
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        said = {"message": self.message, "warnings": list(self.warnings)}
        return {"event": self.kind, "cards": names(self.cards), **said}


def _as_sets(cards: frozenset[Card]) -> list[frozenset[Card]]:
    """The cards as one, two or three whole SETs; empty if they are not that."""
    listed = in_deck_order(cards)
    for triple in find_sets(listed) if len(cards) in (3, 6, 9) else ():
        first = frozenset(listed[index] for index in triple)
        if first == cards:
            return [first]
        if rest := _as_sets(cards - first):
            return [first, *rest]
    return []


class Referee:
    def __init__(self) -> None:
        self.table: frozenset[Card] = frozenset()
        self.seen: frozenset[Card] = frozenset()
        self.taken: frozenset[Card] = frozenset()
        self.sure = False  # whether the last look left no doubt about the verdict
        self.over = False
        self._announced = False

    @property
    def unseen(self) -> int:
        return len(DECK) - len(self.seen)

    @property
    def aside(self) -> frozenset[Card]:
        """Cards that left the table other than in a SET. They may be back in the deck."""
        return self.seen - self.taken - self.table

    @property
    def last_card(self) -> Card | None:
        """The one card not yet turned over: the deck sums to zero."""
        return completion(self.seen) if self.unseen == 1 else None

    def summary(self) -> dict[str, Any]:
        counts = {"seen": len(self.seen), "taken": len(self.taken), "left": self.unseen}
        return counts | {"last_card": self.last_card and self.last_card.name}

    def look(self, cards: Collection[Card], sure: bool = True, live: bool = False) -> list[Event]:
        """The events that lead to this table.

        A `live` look may catch a move half made, and then waits for the rest of it.
        """
        table = frozenset(cards)
        gone, new = self.table - table, table - self.table
        # An empty table is a camera turned away, unless the last SETs have just been taken.
        if (not table and not (_as_sets(gone) and not self.unseen)) or (
            live and self._midway(gone, new)
        ):
            self.sure = False
            return []
        events = self._departures(gone, new)
        warnings = tuple(
            f"{name} was taken earlier, and is back." for name in names(new & self.taken)
        )
        self.table, self.seen, self.taken = table, self.seen | new, self.taken - new
        self.sure = sure
        if events and events[0].kind == "changed":
            events = [Event("changed", events[0].cards, events[0].message, warnings)]
        elif new:
            last = f" The last card is {self.last_card}." if self.last_card else ""
            events.append(Event("deal", new, f"{len(new)} dealt.{last}", warnings))
        if events:
            self._announced = self.over = False
        # Between taking a SET and dealing, a short table is often SETless and nobody cares.
        dealt = not live or len(table) >= _FULL_TABLE or not self.unseen
        if sure and dealt and not self._announced and is_setless(table):
            self._announced = True
            if table:
                events.append(Event("no_set", table, f"No SET among these {len(table)} cards."))
            if len(table) < _FULL_TABLE or not self.aside:
                events += self.finish()
        return events

    def finish(self) -> list[Event]:
        """End the game if every card has been seen and no SET is left."""
        if self.over or self.unseen or not self._announced:
            return []
        self.over = True
        message = f"Game over, with {len(self.table)} cards left."
        if sums_to_zero(self.table):
            return [Event("game_over", self.table, f"{message} They sum to zero, as they should.")]
        warning = f"They do not sum to zero: {len(self.aside)} cards left the table outside a SET."
        return [Event("game_over", self.table, message, (warning,))]

    def _midway(self, gone: frozenset[Card], new: frozenset[Card]) -> bool:
        if gone:
            return len(gone) < 3 and not new
        return bool(new and (len(self.table) + len(new)) % 3 and self.unseen - len(new) > 1)

    def _departures(self, gone: frozenset[Card], new: frozenset[Card]) -> list[Event]:
        if not gone:
            return []
        if sets := _as_sets(gone):
            self.taken |= gone
            return [Event("set_taken", cards, "A SET was taken.") for cards in sets]
        if len(gone) != 3:
            return [
                Event("changed", gone | new, f"{len(gone)} left the table and {len(new)} came.")
            ]
        if is_setless(self.table):
            return [Event("swap", gone, "Three cards left a table with no SET.")]
        reason = why_not(*in_deck_order(gone))
        return [Event("not_a_set", gone, f"That was not a SET ({reason}).")]
