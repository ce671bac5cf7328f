"""How the camera moved between two frames, and whether anything else did."""

import cv2
import numpy as np

from setvision.vision.pyramid import Pyramid

_SIDE = 320


class Thumbnail:
    def __init__(self, picture: Pyramid) -> None:
        self.zoom = min(1.0, _SIDE / max(picture.width, picture.height))
        size = (max(8, round(side * self.zoom)) for side in (picture.width, picture.height))
        self.colour = picture.resized(*size)
        self.grey = cv2.cvtColor(self.colour, cv2.COLOR_RGB2GRAY)

    def differs(self, other: "Thumbnail") -> bool:
        """Whether more has changed than noise would explain."""
        change = cv2.blur(cv2.absdiff(self.colour, other.colour), (3, 3))
        return bool(np.count_nonzero(change > 16) > 20)

    def motion_to(self, other: "Thumbnail") -> np.ndarray | None:
        """The homography, in full-size pixels, that most of the picture follows."""
        points = cv2.goodFeaturesToTrack(self.grey, 120, 0.02, 12)
        if points is None or len(points) < 8:
            return None
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self.grey, other.grey, points, None, winSize=(15, 15)
        )
        kept = found.ravel() > 0
        return fit(points[kept] / self.zoom, moved[kept] / self.zoom, 1.5 / self.zoom)

    def colours_at(self, points: np.ndarray) -> np.ndarray:
        """The colours at those of these full-size points that are in the picture."""
        x, y = (points * self.zoom).astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < self.grey.shape[1]) & (y < self.grey.shape[0])
        return self.colour[y[inside], x[inside]].astype(np.float32)


def fit(before: np.ndarray, after: np.ndarray, tolerance: float) -> np.ndarray | None:
    """The shift, turn and zoom that at least half of the points follow, as a homography."""
    if len(before) < 3:
        return None
    similarity, agree = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=tolerance)
    if similarity is None or agree.sum() < max(3, len(before) / 2):
        return None
    return np.vstack([similarity, (0, 0, 1)])
