"""One card, followed through time."""

from collections import deque
from dataclasses import replace

import numpy as np

from setvision.live.motion import Thumbnail
from setvision.vision import quads
from setvision.vision.classify import Sighting, normalised

_MEMORY = 0.9  # of the evidence so far, kept at each look
_UNKNOWN = normalised(np.zeros((4, 3)))

# Points in a card's own frame, where it spans -1 to 1: just outside its edge, and across its face.
_ALONG = np.linspace(-1, 1, 8)
_RIM = np.array([p for s in (-1, 1) for t in _ALONG for p in ((t, s * 1.2), (s * 1.13, t))])
_FACE = np.array([(x, y) for x in _ALONG * 0.8 for y in _ALONG[::2] * 0.8 + 0.1])


def values(sighting: Sighting) -> tuple[int, ...]:
    return tuple(sighting.evidence.argmax(1).tolist())


def is_clear(sighting: Sighting) -> bool:
    """Whether a sighting shows enough of a card for its reading to count."""
    return sighting.is_card > 0.9 and sighting.visible > 0.7 and sighting.score > 0.3


class Track:
    def __init__(self, number: int, sighting: Sighting, now: float) -> None:
        self.number, self.born, self.seen = number, now, now
        self.corners = sighting.corners
        self.named = False
        self.missing_since: float | None = None
        self.bare_since: float | None = None
        self._best = sighting
        self._sum, self._weight, self._looks = np.zeros((4, 3)), 0.0, 0
        self._rims: deque[tuple[float, np.ndarray]] = deque(maxlen=8)
        self.see(sighting, now)

    @property
    def pooled(self) -> Sighting:
        """All the looks as one. Until the card is named, it is only a place."""
        if not self.named:
            return replace(self._best, corners=self.corners, evidence=_UNKNOWN)
        return replace(
            self._best, corners=self.corners, evidence=self._evidence, score=1, is_card=1
        )

    @property
    def _evidence(self) -> np.ndarray:
        # Frames repeat one another's mistakes, so many of them count for little more than one.
        return normalised(self._sum / max(self._weight / 1.3, 1))

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(self._sum.argmax(1).tolist())

    @property
    def confidence(self) -> float:
        return float(np.exp(self._evidence.max(1).sum()))

    def contradicted_by(self, sighting: Sighting) -> bool:
        """Whether this looks like another card altogether."""
        certain = is_clear(sighting) and sighting.confidence > 0.8
        return self._looks > 0 and certain and values(sighting) != self.values

    def see(self, sighting: Sighting, now: float) -> None:
        self.seen, self.missing_since, self.bare_since = now, None, None
        if not is_clear(sighting):
            if not self._looks:
                self._best, self.corners = sighting, sighting.corners
            return
        turns = (sighting.corners, np.roll(sighting.corners, 2, axis=0))
        corners = min(turns, key=lambda turn: abs(turn - self.corners).sum())
        jitter = abs(corners - self.corners).max() < quads.size(corners) / 15
        self.corners = (self.corners + corners) / 2 if jitter else corners
        if self.named and self.confidence > 0.99 and values(sighting) != self.values:
            return  # A moment's blur or glare is no reason to unlearn a card.
        if not self.named or sighting.confidence >= min(self._best.confidence, 0.995):
            self._best = sighting
        self._sum = self._sum * _MEMORY + np.maximum(sighting.evidence, -9)
        self._weight = self._weight * _MEMORY + 1
        self._looks += 1
        if self._looks >= 3 and now - self.born >= 0.25:
            self.named |= self.confidence > 0.9 or (self._looks >= 8 and now - self.born >= 1)

    def _place(self, points: np.ndarray) -> np.ndarray:
        return quads.transform(points, quads.homography(quads.SQUARE, self.corners))

    def note_table(self, thumbnail: Thumbnail, now: float) -> None:
        """Remember the colours round the card, to know bare table if the card goes."""
        if not self._rims or now - self._rims[-1][0] >= 0.4:
            self._rims.append((now, thumbnail.colours_at(self._place(_RIM))))

    def shows_table(self, thumbnail: Thumbnail, cards: list[np.ndarray]) -> bool:
        """Whether the card's place shows only table and other `cards`, rather than a hand."""
        points = self._place(_FACE)
        for card in cards:
            on_card = (
                abs(quads.transform(points, quads.homography(card, quads.SQUARE))).max(1) < 1.1
            )
            points = points[~on_card]
            if len(points) < len(_FACE) / 4:
                return True
        here = thumbnail.colours_at(points)
        if not self._rims or len(here) < len(points) * 0.6:
            return False
        table = np.concatenate([colours for _, colours in self._rims])
        if not len(table):
            return False
        ratio = np.log(here[:, None] + 25) - np.log(table + 25)
        # The rim lay in the card's shadow, so brightness may differ more than hue.
        alike = (np.ptp(ratio, axis=-1) < 0.13) & (abs(ratio.mean(-1)) < 0.25)
        return bool((alike.mean(1) > 0.12).mean() > 0.7)
