"""The tutorial: its stages, and the drills that each one sets."""

import random
from dataclasses import dataclass, replace

from setvision.game.cards import ATTRIBUTES, VALUES, Card
from setvision.game.play import LevelName
from setvision.game.sets import third


@dataclass(frozen=True)
class Stage:
    title: str
    text: str
    judged: tuple[str, ...]
    distracting: tuple[str, ...] = ()
    game: LevelName | None = None


STAGES = (
    Stage(
        "Shading",
        "Symbols are solid, striped or open. Three cards pass if their shadings are all the same "
        "or all different. Two of one and one of another never do.",
        ("shading",),
    ),
    Stage(
        "Number",
        "A card shows one, two or three symbols. The rule is the same: all alike, or all "
        "different. Ignore the shading for now.",
        ("number",),
        ("shading",),
    ),
    Stage(
        "Shading and number",
        "Now both must pass, each by itself. The shadings may all match while the numbers all "
        "differ, but one failure spoils the SET.",
        ("shading", "number"),
        game="beginner",
    ),
    Stage(
        "Shape",
        "There are ovals, diamonds and squiggles. Look at the shape alone: all the same, or one "
        "of each.",
        ("shape",),
        ("shading", "number"),
    ),
    Stage(
        "Three at once",
        "Check shading, then number, then shape. Any two cards settle what the third must be.",
        ("shading", "number", "shape"),
        game="intermediate",
    ),
    Stage(
        "Colour",
        "The last attribute is red, green or purple. Look at the colour alone.",
        ("color",),
        ("shading", "number", "shape"),
    ),
    Stage(
        "All four",
        "This is the whole game. If you can say “two are … and one is not” about anything, it is "
        "no SET.",
        ATTRIBUTES,
        game="expert",
    ),
)
_PLAIN = Card(1, "red", "solid", "oval")


def _varied(card: Card, attributes: tuple[str, ...], chance: random.Random) -> Card:
    return replace(card, **{name: chance.choice(VALUES[name]) for name in attributes})


def _spoilt(card: Card, stage: Stage, chance: random.Random) -> Card:
    """The card with one judged attribute changed."""
    name = chance.choice(stage.judged)
    others = [value for value in VALUES[name] if value != getattr(card, name)]
    return replace(card, **{name: chance.choice(others)})


def triple(stage: Stage, passes: bool, chance: random.Random) -> list[Card]:
    """Three cards that pass, or just fail, on the stage's attributes."""
    # The first stage has only three different cards, so there they must be allowed to repeat.
    repeats = len(stage.judged + stage.distracting) == 1
    while True:
        a, b = (_varied(_PLAIN, stage.judged + stage.distracting, chance) for _ in range(2))
        c = _varied(a if a == b else third(a, b), stage.distracting, chance)
        cards = [a, b, c if passes else _spoilt(c, stage, chance)]
        if repeats or len(set(cards)) == 3:
            return chance.sample(cards, 3)


def pick_the_third(stage: Stage, chance: random.Random) -> tuple[list[Card], list[Card]]:
    """Two cards, and candidates of which exactly one completes them."""
    a, b, right = triple(stage, True, chance)
    candidates = {tuple(getattr(right, name) for name in stage.judged): right}
    while len(candidates) < (3 if len(stage.judged) == 1 else 4):
        wrong = _varied(_spoilt(right, stage, chance), stage.distracting, chance)
        candidates.setdefault(tuple(getattr(wrong, name) for name in stage.judged), wrong)
    return [a, b], chance.sample(list(candidates.values()), len(candidates))


def examples(stage: Stage, chance: random.Random) -> list[list[Card]]:
    """A triple that is alike in the stage's first attribute, one that differs, and a failure."""
    found: dict[int, list[Card]] = {}
    while len(found) < 2:
        cards = triple(stage, True, chance)
        found[len({getattr(card, stage.judged[0]) for card in cards})] = cards
    return [found[1], found[3], triple(stage, False, chance)]
