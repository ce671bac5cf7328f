"""Every threshold on a network's output. They belong to one pair of weights, and lie beside it."""

import json
from dataclasses import dataclass
from pathlib import Path

FORMAT = 2


@dataclass(frozen=True)
class Settings:
    temperatures: tuple[float, ...]  # divisors of the logits for number, colour, shading, shape

    # On the detector's score for an outline.
    faint_outline: float  # goes to the classifier
    clear_outline: float  # is taken for a card's without doubt, and sets the scale of a search
    firm_outline: float  # is kept, however little of a card shows in it
    certain_outline: float  # is doubted even if the classifier sees no card in it

    # On the classifier's probability that a crop is of a card.
    possible_card: float  # its corrected corners are used
    likely_card: float  # is named in the company of clear cards, with a doubt
    clear_card: float  # is named without doubt
    certain_card: float  # is believed unless it is printed on a thing, and may need no second look

    # On the product of those two.
    faint_presence: float  # gets a second look
    presence: float  # is named or doubted

    # On the probability of a card's reading.
    legible: float  # below this it is a guess, and only a place is reported
    sure: float  # a reading and its alternatives cover this much together
    certain_reading: float

    # On the classifier's probability that a symbol's place is hidden.
    trace_hidden: float  # gets a second look
    hidden: float  # is doubted

    # On the shares of a card's place that the detector gives to each surface.
    bare: float  # so much table, and no card lies there
    trace_hand: float  # unless hand is this share of that, as for a sleeve in the table's colour
    showing: float  # so much card, and a part of one is believed
    printed: float  # so much thing, and what looks like a card is part of it
    # So much hand next to the cards, and one could lie below:
    plain_hand: float  # on any table
    hand: float  # on one with no sure SET
    hand_if_short: float  # on one that is also short of cards, unless it has nine
    # So much of anything but table, on one with no sure SET:
    covered: float  # in a hole of the grid
    covered_beside: float  # beside a short table, in as many places as it lacks cards
    covered_if_missing: float  # in a hole of a grid that lacks only one or two

    # On the probability that a sighting and a remembered card are the same.
    same_card: float  # for a sighting of a whole card
    glimpsed: float  # for one of a part

    @staticmethod
    def load(folder: Path) -> "Settings":
        stored = json.loads((folder / "settings.json").read_text())
        if stored.pop("format") != FORMAT:
            raise ValueError(f"{folder} holds models for another version of setvision")
        return Settings(**stored | {"temperatures": tuple(stored["temperatures"])})
