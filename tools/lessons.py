"""What each network is taught: its batches, cut from scenes, and its loss."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from datasets.canvas import rectangle
from datasets.chance import Chance
from datasets.scenes import Label, Scene
from setvision.game.cards import VALUES
from setvision.vision import quads
from setvision.vision.detect import STRIDE, detect_at
from setvision.vision.pyramid import CROP_CORNERS, Pyramid
from setvision.vision.runtime import Network

Batch = list[np.ndarray]
WINDOW = 192
CELLS = WINDOW // STRIDE
_GRID = np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS)), -1) + 0.5


def _recolour(chance: Chance, pixels: np.ndarray, strength: float) -> np.ndarray:
    """A small change of colour, so that a scene is never seen the same way twice."""
    gains = np.exp(chance.arrays.normal(0, strength, 3)) * chance.uniform(0.8, 1.08)
    return cv2.transform(pixels, np.diag(gains) + chance.arrays.normal(0, 0.015, (3, 3)))


def _window(chance: Chance, scene: Scene) -> tuple[np.ndarray, list[Label]]:
    """A square of the scene, scaled so that its cards are a size the detector is run at."""
    picture = Pyramid(scene.pixels())
    sizes = [quads.size(label.corners) for label in scene.labels]
    wanted = chance.scale(19, 125) if chance.one_in(3) else chance.scale(30, 80)
    zoom = min(wanted / float(np.median(sizes)), 1.5) if sizes else chance.scale(0.3, 1.4)
    size = np.maximum(np.int32(np.array([picture.width, picture.height]) * zoom), 16)
    slack = size - WINDOW
    # Often flush with an edge, since real photos end where the scene does.
    corner = (np.clip(chance.arrays.uniform(-0.15, 1.15, 2), 0, 1) * slack).astype(int)
    shift = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]]], np.float32)
    pixels = cv2.warpAffine(
        picture.resized(*size), shift, (WINDOW, WINDOW), None, cv2.INTER_NEAREST, 0, chance.colour()
    )
    corners = np.reshape([label.corners for label in scene.labels], (-1, 4, 2))
    corners = corners * (size / (picture.width, picture.height)) - corner
    if chance.one_in(2):
        pixels, corners = cv2.transpose(pixels), corners[..., ::-1]
    for axis in (0, 1):
        if chance.one_in(2):
            pixels = cv2.flip(pixels, 1 - axis)
            corners[..., axis] = WINDOW - corners[..., axis]
    if chance.one_in(25):
        pixels = cv2.transform(pixels, np.full((3, 3), 1 / 3))
    labels = [
        Label(old.card, quad, min(old.visible, quads.share_inside(quad, WINDOW, WINDOW)))
        for old, quad in zip(scene.labels, corners.astype(np.float32))
    ]
    return _recolour(chance, pixels, 0.08), labels


def _detector_targets(labels: list[Label]) -> Batch:
    heat, weight = np.zeros((2, CELLS, CELLS), np.float32)
    counted = np.ones((CELLS, CELLS), np.float32)
    shapes = np.zeros((CELLS, CELLS, 9), np.float32)
    for label in labels:
        if label.visible < 0.08:
            continue
        centre = label.corners.mean(0) / STRIDE
        # A card whose centre is out of frame is anchored at the nearest cell inside.
        anchor = np.clip(centre, 0.5, CELLS - 0.5)
        spread = max(0.6, quads.size(label.corners) / STRIDE * 0.11)
        bump = np.exp(-((_GRID - anchor) ** 2).sum(-1) / (2 * spread**2))
        bump /= bump.max()
        if label.visible < 0.27:
            counted[bump > 0.05] = 0
            continue
        near = (bump > 0.3) & (bump > heat)
        shapes[near, :2] = centre - _GRID[near]
        shapes[near, 2:] = quads.encode(label.corners)
        weight[near] = bump[near] / bump[near].sum() * label.visible if near.any() else 0
        heat = np.maximum(heat, bump, dtype=np.float32)
    return [heat, np.maximum(counted, heat > 0.3), shapes, weight]


def detector_batch(chance: Chance, draw: Callable[[], Scene], miner: Network | None) -> Batch:
    windows = [_window(chance, draw()) for _ in range(16)]
    samples = [[pixels, *_detector_targets(labels)] for pixels, labels in windows]
    return [np.stack(column) for column in zip(*samples)]


def detector_loss(
    maps: Tensor, heat: Tensor, counted: Tensor, shapes: Tensor, weight: Tensor
) -> dict[str, Tensor]:
    logits = maps[:, 0]
    # Quality focal loss: the map is to equal the bump, whichever cell its top falls in.
    miss = F.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    cards = weight.sum() + 8
    errors = (maps[:, 1:].permute(0, 2, 3, 1) - shapes).abs()
    errors = errors * errors.new_tensor([0.5, 0.5, 2, 1, 1, 2, 1, 0.7, 0.7])
    return {
        "centres": 2 * (miss * (logits.sigmoid() - heat) ** 2 * counted).sum() / cards,
        "corners": 0.6 * (errors.sum(-1) * weight).sum() / cards,
    }


def _loosened(chance: Chance, corners: np.ndarray) -> np.ndarray:
    """An outline as a detector might give it."""
    slop = chance.choice((0.4, 1, 1, 2))
    loose = CROP_CORNERS + chance.arrays.normal(0, 1.6 * slop, (4, 2))
    warp = np.eye(2) + chance.arrays.normal(0, 0.035 * slop, (2, 2))
    loose = (loose - loose.mean(0)) @ warp + loose.mean(0) + chance.arrays.normal(0, 2 * slop, 2)
    return quads.transform(loose, quads.homography(CROP_CORNERS, corners))


def _proposals(
    chance: Chance, scene: Scene, picture: Pyramid, miner: Network | None
) -> list[np.ndarray]:
    cards = [label.corners for label in scene.labels]
    length = quads.size(cards[0]) if cards else chance.uniform(60, 160)
    if miner and chance.one_in(4 if cards else 1.1):
        zoom = min(chance.scale(30, 110) / length, 400 / picture.width)
        found = detect_at(miner, picture, zoom, 0.06)
        # Beside cards, the least sure finds are the false alarms and the worst outlines.
        found.sort(key=lambda outline: outline.score if cards else -outline.score)
        return [outline.corners for outline in found[:8]]
    proposals = [_loosened(chance, quad) for quad in chance.sample(cards, min(6, len(cards)))]
    if scene.clutter and chance.one_in(1.5):
        proposals.append(_loosened(chance, chance.choice(scene.clutter)))
    if chance.one_in(2):
        centre = np.clip(chance.arrays.uniform(-0.2, 1.2, 2), 0, 1) * (
            picture.width,
            picture.height,
        )
        length *= chance.scale(0.4, 2.2)
        proposals.append(rectangle(centre, length, length * 0.64, chance.uniform(0, 7)))
    if cards and chance.one_in(5):
        card = chance.choice(cards)
        part = (card - card.mean(0)) * chance.choice((chance.uniform(0.25, 0.55), 1.9))
        part = np.roll(part, chance.randrange(2), 0) + chance.arrays.normal(
            card.mean(0), length / 8
        )
        proposals.append(part)
    if cards and chance.one_in(8):
        proposals.append(_loosened(chance, np.roll(chance.choice(cards), 1, 0)))
    return proposals


def _classifier_target(quad: np.ndarray, labels: list[Label]) -> np.ndarray | None:
    """Attributes (4), is-a-card, visible share and corner shifts (8); None if it is a toss-up."""
    target = np.zeros(14, np.float32)
    if not labels:
        return target
    overlaps = [quads.overlap(quad, label.corners) for label in labels]
    fit, label = max(overlaps), labels[int(np.argmax(overlaps))]
    if fit < 0.33 or label.visible < 0.1:
        return target
    seen = quads.transform(label.corners, quads.homography(quad, CROP_CORNERS))
    shift = min((seen[order] - CROP_CORNERS for order in quads.VIEWS), key=lambda s: abs(s).sum())
    if np.hypot(*shift.T).mean() > 45:
        return target  # the card lies crosswise in the crop
    if fit < 0.52 or label.visible < 0.25:
        return None
    target[:4] = [values.index(getattr(label.card, name)) for name, values in VALUES.items()]
    target[4:] = [1, label.visible, *shift.ravel() / 8]
    return target


def classifier_batch(chance: Chance, draw: Callable[[], Scene], miner: Network | None) -> Batch:
    crops: list[np.ndarray] = []
    targets = []
    while len(crops) < 96:
        scene = draw()
        picture = Pyramid(scene.pixels())
        for quad in _proposals(chance, scene, picture, miner):
            quad = quad[chance.choice(quads.VIEWS)]
            target = _classifier_target(quad, scene.labels)
            if target is not None:
                crops.append(_recolour(chance, picture.crop(quad), 0.04))
                targets.append(target)
    return [np.stack(crops[:96]), np.stack(targets[:96])]


def classifier_loss(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
    said, truth = outputs[targets[:, 4] > 0], targets[targets[:, 4] > 0]
    logits = said[:, :12].reshape(-1, 3)
    return {
        "attributes": 4 * F.cross_entropy(logits, truth[:, :4].long().flatten()),
        "is_card": 2 * F.binary_cross_entropy_with_logits(outputs[:, 12], targets[:, 4]),
        "visible": 2 * torch.abs(said[:, 13].sigmoid() - truth[:, 5]).mean(),
        "corners": F.smooth_l1_loss(said[:, 14:], truth[:, 6:], beta=0.1),
    }


LESSONS: dict[str, tuple[Callable[..., Batch], Callable[..., dict[str, Tensor]]]] = {
    "detector": (detector_batch, detector_loss),
    "classifier": (classifier_batch, classifier_loss),
}
