"""The referee's route. The browser keeps the journal, so a restart of either side loses nothing."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from setvision.game.race import MAX_PLAYERS
from setvision.game.scoresheet import Call, Credit, Look, Scoresheet
from setvision.game.words import parse_card
from setvision_server.schemas import Name, Names

router = APIRouter(prefix="/api")


class LookIn(BaseModel):
    kind: Literal["look"]
    cards: Names
    sure: bool = True
    live: bool = False


class CreditIn(BaseModel):
    kind: Literal["credit"]
    player: Name
    event: int


class CallIn(BaseModel):
    kind: Literal["call"]
    player: Name


class Journal(BaseModel):
    format: Literal[1] = 1
    players: list[Name] = Field([], max_length=MAX_PLAYERS)
    journal: list[Annotated[LookIn | CreditIn | CallIn, Field(discriminator="kind")]] = Field(
        [], max_length=2000
    )


class EventOut(BaseModel):
    event: str
    cards: list[str]
    message: str
    warnings: list[str]
    player: str | None


class Sheet(BaseModel):
    events: list[EventOut]
    scores: dict[str, int]
    ruling: str
    seen: int
    taken: int
    left: int
    last_card: str | None


def _entry(entry: LookIn | CreditIn | CallIn) -> Look | Credit | Call:
    if isinstance(entry, LookIn):
        return Look([parse_card(name) for name in entry.cards], entry.sure, entry.live)
    return Credit(entry.player, entry.event) if isinstance(entry, CreditIn) else Call(entry.player)


@router.post("/referee", response_model=Sheet)
def referee(game: Journal) -> Any:
    """Replay a real game's journal, and give its events and scores."""
    sheet = Scoresheet(game.players, map(_entry, game.journal))
    events = [e.to_dict() | {"player": sheet.takers.get(i)} for i, e in enumerate(sheet.events)]
    return {
        "events": events,
        "scores": sheet.scores,
        "ruling": sheet.ruling,
    } | sheet.referee.summary()
