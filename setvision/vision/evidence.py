"""What the judge is given, by a photo or by the tracker's memory. It holds no pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from setvision.game.cards import DECK, Card
from setvision.vision.settings import Settings
from setvision.vision.surface import SurfaceMap

# With less of a card in frame it is doubted, whatever the classifier says is hidden.
_IN_FRAME = 0.72


def normalised(logits: np.ndarray) -> np.ndarray:
    """Log probabilities along the last axis."""
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something that may be a card. The model card explains the networks' outputs."""

    corners: np.ndarray
    score: float  # the detector's
    card: float
    hidden: float
    attributes: np.ndarray  # (4, 3) log probabilities, as in `cards.VALUES`
    in_frame: float  # the share of the outline that lay in the picture
    out_of_sight: bool = False  # it is only remembered, and cannot be seen now

    @property
    def presence(self) -> float:
        """How far the two networks, which err on different things, agree that this is a card."""
        return self.score * self.card

    @cached_property
    def best(self) -> Card:
        return DECK[int(self.attributes.argmax(1) @ (27, 9, 3, 1))]

    @cached_property
    def confidence(self) -> float:
        return float(np.exp(self.attributes.max(1).sum()))

    def scaled(self, scale: np.ndarray) -> "Sighting":
        return replace(self, corners=self.corners * scale.astype(np.float32))

    def agreement(self, other: "Sighting") -> float:
        """The probability that both are of the same card."""
        return float(np.exp(self.attributes + other.attributes).sum(1).prod())

    def may_be_card(self, settings: Settings) -> bool:
        # The detector sees context, so when it is very sure, the classifier alone cannot veto it.
        return self.presence >= settings.presence or self.score > settings.certain_outline

    def is_card(self, settings: Settings) -> bool:
        """Whether both networks, together, take this for a card that can be named."""
        believed = self.card >= settings.clear_card and self.may_be_card(settings)
        return believed and self.confidence >= settings.legible

    def is_cut(self) -> bool:
        return self.in_frame < _IN_FRAME

    def is_whole(self, settings: Settings) -> bool:
        """Whether this is clearly a card, with every place for a symbol in sight."""
        clear = self.is_card(settings) and self.score >= settings.clear_outline
        return clear and not self.is_cut() and self.hidden < settings.hidden


@dataclass(frozen=True, eq=False)
class Evidence:
    """Coordinates are pixels of the upright original."""

    sightings: tuple[Sighting, ...]
    surface: SurfaceMap
    faults: tuple[str, ...]  # of the picture as a whole, as kinds of doubt

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.width, self.surface.height
