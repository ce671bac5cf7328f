"""A refereed game's scores, worked out from its journal. To undo, drop the last entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from setvision.game.cards import Card
from setvision.game.play import SET_POINTS, RuleError, call_points, clean_name
from setvision.game.referee import Event, Referee


@dataclass(frozen=True)
class Look:
    cards: Sequence[Card]
    sure: bool = True
    live: bool = False


@dataclass(frozen=True)
class Credit:
    """`player` took the SET of the event with this index."""

    player: str
    event: int


@dataclass(frozen=True)
class Call:
    """`player` called No Set on the table as last seen."""

    player: str


class Scoresheet:
    def __init__(self, players: Iterable[str], journal: Iterable[Look | Credit | Call]) -> None:
        self.referee = Referee()
        self.events: list[Event] = []
        self.takers: dict[int, str] = {}
        self.ruling = ""  # on the journal's last entry, if that was a call
        self._calls: dict[str, int] = {}
        self._upheld: frozenset[Card] | None = None
        for player in players:
            self._calls[clean_name(player, self._calls)] = 0
        for entry in journal:
            self.ruling = ""
            if isinstance(entry, Look):
                self.events += self.referee.look(entry.cards, entry.sure, entry.live)
            elif entry.player not in self._calls:
                raise RuleError(f"{entry.player} is not playing")
            elif isinstance(entry, Call):
                self.ruling = self._call(entry.player)
            elif (
                0 <= entry.event < len(self.events) and self.events[entry.event].kind == "set_taken"
            ):
                self.takers[entry.event] = entry.player
            else:
                raise RuleError(f"no SET was taken at event {entry.event}")

    @property
    def scores(self) -> dict[str, int]:
        takers = list(self.takers.values())
        return {
            name: calls + SET_POINTS * takers.count(name) for name, calls in self._calls.items()
        }

    def _call(self, player: str) -> str:
        table = self.referee.table
        if not self.referee.sure:
            return "The table is not clear enough to rule on. No points."
        if table == self._upheld:
            return "No Set was already called on this table. No points."
        points = call_points(table)
        self._calls[player] += points
        if points < 0:
            return f"Overruled: there is a SET. {player} loses a point."
        self._upheld = table
        return f"Upheld: there is no SET. {player} scores a point."
