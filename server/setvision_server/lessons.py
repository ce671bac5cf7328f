"""Routes for the tutorial. Answers are judged by /api/check."""

import random
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel

from setvision.game import lessons
from setvision.game.cards import Card

router = APIRouter(prefix="/api/lessons")


class Drills(BaseModel):
    examples: list[list[str]]
    questions: list[list[str]]
    completions: list[tuple[list[str], list[str]]]


def _names(cards: list[Card]) -> list[str]:
    return [card.name for card in cards]


@router.get("")
async def stages() -> list[lessons.Stage]:
    return list(lessons.STAGES)


@router.get("/{number}")
async def drills(number: Annotated[int, Path(ge=1, le=len(lessons.STAGES))]) -> Drills:
    """Fresh cards for a stage: examples, triples to judge, and pairs with their candidates."""
    stage, chance = lessons.STAGES[number - 1], random.Random()
    answers = chance.sample([True, True, True, False, False, False], 4)
    completions = [lessons.pick_the_third(stage, chance) for _ in range(3)]
    return Drills(
        examples=[_names(cards) for cards in lessons.examples(stage, chance)],
        questions=[_names(lessons.triple(stage, passes, chance)) for passes in answers],
        completions=[(_names(pair), _names(candidates)) for pair, candidates in completions],
    )
