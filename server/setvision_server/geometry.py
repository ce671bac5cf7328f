"""Routes for the geometry page."""

from functools import cache

from fastapi import APIRouter
from pydantic import BaseModel

from setvision.draw.symbols import grid_place
from setvision.game.cards import DECK, names
from setvision.game.sets import completing_cards, find_sets, sums_to_zero
from setvision.game.words import parse_card
from setvision.geometry import affine, conics, plane
from setvision_server.schemas import Names

router = APIRouter(prefix="/api/geometry")


class Atlas(BaseModel):
    grid: list[str]
    cap: list[str]
    conics: list[list[str]]
    nines: dict[str, list[str]]


class Picked(BaseModel):
    cards: Names


class CapReport(BaseModel):
    is_cap: bool
    complete: bool
    sums_to_zero: bool
    sets: list[list[str]]
    blocked: dict[str, int]
    extensions: list[str]


@router.get("")
@cache
def atlas() -> Atlas:
    """The deck as a 9x9 grid, row by row, and the collections worth loading onto it."""
    return Atlas(
        grid=[card.name for card in sorted(DECK, key=lambda card: grid_place(card)[::-1])],
        cap=names(conics.twenty_cap()),
        conics=[names(plane.cards_of(conic)) for conic in conics.cap_conics()],
        nines={str(delta): names(cards) for delta, cards in conics.nines().items()},
    )


@router.post("/cap")
def cap(picked: Picked) -> CapReport:
    """Whether these cards are a cap, and how many of their pairs block each other card."""
    cards = list(dict.fromkeys(map(parse_card, picked.cards)))
    return CapReport(
        is_cap=affine.is_cap(cards),
        complete=affine.is_complete(cards),
        sums_to_zero=sums_to_zero(cards),
        sets=[[cards[index].name for index in triple] for triple in find_sets(cards)],
        blocked={card.name: n for card, n in completing_cards(cards).items() if card not in cards},
        extensions=names(affine.extensions(cards)),
    )
