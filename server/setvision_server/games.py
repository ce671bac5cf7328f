"""Routes for playing on screen."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from setvision.game.play import LevelName
from setvision.game.race import Ruling
from setvision.game.words import parse_card
from setvision_server.lobby import Lobby, Room
from setvision_server.schemas import Name, Names

router = APIRouter(prefix="/api/games")


async def _lobby(request: Request) -> Lobby:
    return request.app.state.games


Games = Annotated[Lobby, Depends(_lobby)]


class NewGame(BaseModel):
    level: LevelName = "expert"
    practice: bool = Field(False, description="A wrong No Set is free, and earns a hint.")


class Created(BaseModel):
    id: str


class NewPlayer(BaseModel):
    name: Name


class Seat(BaseModel):
    token: str
    name: str


class Claim(BaseModel):
    token: Name
    cards: Names


class NoSetCall(BaseModel):
    token: Name
    layout: int | None = Field(None, description="The layout that the player was looking at.")


class RulingOut(BaseModel):
    accepted: bool
    reason: str
    hint: list[str]


class MoveOut(BaseModel):
    number: int
    kind: str
    player: str
    cards: list[str]


class State(BaseModel):
    level: LevelName
    table: list[str]
    scores: dict[str, int]
    deals: int
    layout: int
    version: int
    locked: dict[str, float] = Field(description="Seconds until each player may call No Set.")
    moves: list[MoveOut]
    rounds_finished: int
    last_round: dict[str, int]


class Invitation(BaseModel):
    link: str
    qr: str = Field(description="The link as a QR code, in a data URL.")
    lan: bool = Field(description="Whether other devices can reach the link.")


def _state(room: Room, now: float) -> State:
    race = room.race
    return State(
        level=race.level,
        table=[card.name for card in race.round.table],
        scores=race.scores,
        deals=race.round.deals,
        layout=race.layout,
        version=race.version,
        locked={name: wait for name in race.scores if (wait := race.locked_for(name, now))},
        moves=[
            MoveOut(number=m.number, kind=m.kind, player=m.player, cards=[c.name for c in m.cards])
            for m in race.moves
        ],
        rounds_finished=race.rounds_finished,
        last_round=race.last_round,
    )


def _ruled(room: Room, ruling: Ruling) -> RulingOut:
    room.announce()
    hint = [card.name for card in ruling.hint]
    return RulingOut(accepted=ruling.accepted, reason=ruling.reason, hint=hint)


@router.post("")
async def create(lobby: Games, game: NewGame | None = None) -> Created:
    game = game or NewGame.model_validate({})
    return Created(id=lobby.create(game.level, game.practice))


@router.post("/{id}/players")
async def join(lobby: Games, id: str, player: NewPlayer) -> Seat:
    room = lobby.use(id)
    seat = Seat(token=secrets.token_urlsafe(16), name=room.race.join(player.name))
    room.tokens[seat.token] = seat.name
    room.announce()
    return seat


@router.get("/{id}")
async def state(lobby: Games, id: str) -> State:
    return _state(lobby.find(id), lobby.clock())


@router.post("/{id}/claims")
async def claim(lobby: Games, id: str, move: Claim) -> RulingOut:
    room = lobby.use(id)
    return _ruled(room, room.race.claim(room.player(move.token), list(map(parse_card, move.cards))))


@router.post("/{id}/no-set")
async def no_set(lobby: Games, id: str, call: NoSetCall) -> RulingOut:
    room = lobby.use(id)
    return _ruled(room, room.race.call_no_set(room.player(call.token), lobby.clock(), call.layout))


@router.get("/{id}/invitation")
async def invitation(request: Request, lobby: Games, id: str) -> Invitation:
    lobby.find(id)
    access = request.app.state.access
    link = access.link("/play", game=id)
    return Invitation(link=link, qr=segno.make(link).png_data_uri(scale=6), lan=bool(access.key))


@router.get("/{id}/events", response_class=StreamingResponse)
async def events(lobby: Games, id: str) -> StreamingResponse:
    """Server-sent events: the whole state at once, and again after every move."""
    room = lobby.find(id)

    async def states() -> AsyncIterator[str]:
        sent = -1
        while not (lobby.closing or lobby.is_idle(room)):
            if room.race.version != sent:
                sent = room.race.version
                yield f"retry: 1000\ndata: {_state(room, lobby.clock()).model_dump_json()}\n\n"
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await room.moved.wait()

    return StreamingResponse(states(), media_type="text/event-stream")
