"""Reading what lies inside each outline, with a second look where the first is not enough."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from setvision.vision import quads
from setvision.vision.detect import Outline
from setvision.vision.pyramid import CROP_CORNERS, Pyramid
from setvision.vision.runtime import Network, Settings, sigmoid


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something that may be a card."""

    corners: np.ndarray
    score: float  # the detector's
    is_card: float  # the classifier's
    visible: float  # the share neither covered nor out of frame
    evidence: np.ndarray  # (4, 3) log probabilities, as in `cards.VALUES`
    crop: np.ndarray

    @property
    def presence(self) -> float:
        """How far the two networks, which err on different things, agree that this is a card."""
        return self.score * self.is_card

    @cached_property
    def confidence(self) -> float:
        return float(np.exp(self.evidence.max(1).sum()))


def normalised(logits: np.ndarray) -> np.ndarray:
    """Log probabilities along the last axis."""
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def look(
    network: Network, settings: Settings, picture: Pyramid, outlines: list[Outline], views: int = 1
) -> list[Sighting]:
    """Classify every outline in one batch, averaging over up to four views of each."""
    if not outlines:
        return []
    # A card is the same in every view; the network's errors are not.
    orders = quads.VIEWS[:views]
    crops = [picture.crop(outline.corners[order]) for outline in outlines for order in orders]
    outputs = network(np.stack(crops)).reshape(len(outlines), views, -1)
    mean = outputs.mean(1)
    evidence = normalised(mean[:, :12].reshape(-1, 4, 3) / np.array(settings.temperatures)[:, None])
    shares = sigmoid(mean[:, 12:14]).tolist()
    marks = CROP_CORNERS + outputs[..., 14:].reshape(-1, views, 4, 2) * 8
    sightings = []
    for i, outline in enumerate(outlines):
        is_card, visible = shares[i]
        corners = _corrected(outline.corners, marks[i]) if is_card > 0.1 else outline.corners
        sightings.append(
            Sighting(corners, outline.score, is_card, visible, evidence[i], crops[i * views])
        )
    return sightings


def _corrected(corners: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """The corners where the classifier, with its closer look, marks them in each view's crop."""
    better = np.zeros_like(corners)
    for order, mark in zip(quads.VIEWS, marks):
        better[order] += quads.transform(mark, quads.homography(CROP_CORNERS, corners[order]))
    better /= len(marks)
    return better if cv2.isContourConvex(better) else corners


def classify(
    network: Network, settings: Settings, picture: Pyramid, outlines: list[Outline]
) -> list[Sighting]:
    sightings = look(network, settings, picture, outlines)
    settled, again = [], []
    for outline, first in zip(outlines, sightings):
        fits = quads.overlap(outline.corners, first.corners) > 0.75
        if first.is_card > 0.98 and first.confidence > 0.995 and fits:
            settled.append(first)
        elif first.presence > 0.05 or first.score > 0.5:
            again.append(Outline(first.corners, first.score))
            if first.is_card < 0.5:
                # Foreshortening can make a card's short side look like its long one.
                again.append(Outline(np.roll(first.corners, 1, axis=0), first.score))
    views = 4 if len(again) < 3 else 2
    return without_repeats(settled + look(network, settings, picture, again, views))


def without_repeats(sightings: list[Sighting]) -> list[Sighting]:
    """Of the sightings of each place, the most card-like."""
    found = sorted(sightings, key=lambda sighting: -sighting.is_card * (1 + sighting.score))
    return [found[index] for index in quads.distinct([s.corners for s in found], 0.5)]
