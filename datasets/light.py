"""What light and a camera do to a scene."""

import cv2
import numpy as np

from datasets.chance import Chance, to_bytes


def _cast(chance: Chance) -> np.ndarray:
    strength = chance.choice((0.04, 0.06, 0.1, 0.1, 0.18, 0.3))
    warmth, tint = chance.gauss(0.2, 1) * strength, chance.gauss(0, 0.45) * strength
    gains = np.exp([warmth * 0.8, tint, -warmth * 1.2])
    if chance.one_in(30):
        gains[chance.choice((0, 2))] *= chance.uniform(0.1, 0.6)
    return (gains / gains.max()).astype(np.float32)


def _shadow(chance: Chance, width: int, height: int) -> np.ndarray:
    shade = np.zeros((height, width), np.float32)
    if chance.one_in(3):
        shade[chance.noise(width, height, chance.randint(3, 9), chance.randint(3, 14)) > 0.3] = 1
    else:
        corners = chance.arrays.uniform(-0.3, 1.3, (chance.randint(3, 6), 2)) * (width, height)
        cv2.fillPoly(shade, [np.int32(corners)], 1)
    soft = int(chance.scale(2, 30))
    return cv2.blur(shade, (soft, soft))


def illuminate(chance: Chance, pixels: np.ndarray) -> np.ndarray:
    """Uneven, coloured light with shadows, at any exposure."""
    height, width = (side // 3 for side in pixels.shape[:2])
    level = np.exp(chance.noise(width, height, chance.randint(2, 4)) * chance.uniform(0.02, 0.28))
    exposure = chance.scale(0.25, 0.65) if chance.one_in(9) else chance.uniform(0.72, 1.15)
    light = level[..., None] * _cast(chance)
    if chance.one_in(14):
        # Patches of sun, which burn out whatever they fall on.
        exposure = chance.uniform(0.8, 1.6)
        light *= 1 + (1 - _shadow(chance, width, height))[..., None] * chance.uniform(0.8, 2)
    for _ in range(chance.choice((0, 0, 0, 0, 1, 1, 1, 2))):
        # A shadow is lit by some other source, so it has its own colour.
        depth = 1 - chance.uniform(0.42, 0.88) * _cast(chance) ** 0.4
        light *= 1 - _shadow(chance, width, height)[..., None] * np.float32(depth)
    light *= exposure / np.quantile(light[::8, ::8].max(-1), 0.65)
    light = cv2.resize(to_bytes(light * 160), pixels.shape[1::-1])
    return cv2.multiply(pixels, light, scale=1 / 160)


def glare(chance: Chance, pixels: np.ndarray, centre: np.ndarray, radius: float) -> None:
    """Add a lamp's reflection in place. It washes ink towards the lamp's colour."""
    x, y = centre.tolist()
    left, top = max(0, int(x - 2 * radius)), max(0, int(y - 2 * radius))
    part = pixels[top : max(0, int(y + 2 * radius)), left : max(0, int(x + 2 * radius))]
    height, width = part.shape[:2]
    if min(height, width) < 4:
        return
    across = (np.arange(width, dtype=np.float32) + left - x)[None] / np.float32(radius)
    down = (np.arange(height, dtype=np.float32) + top - y)[:, None] / np.float32(radius)
    turn = chance.uniform(0, np.pi)
    distance = across**2 + down**2
    distance += (across * float(np.cos(turn)) + down * float(np.sin(turn))) ** 2 * chance.scale(
        0.1, 6
    )
    sheen = np.exp(-(distance ** chance.choice((1, 1, 2)))) * chance.uniform(0.2, 0.85)
    grain = chance.noise(width, height, max(2, width // 2), max(2, height // 2))
    sheen = np.minimum(sheen * (1 + grain * chance.uniform(0, 0.14)), 0.92)
    lamp = np.empty_like(part)
    brightest = np.quantile(part[::4, ::4].reshape(-1, 3), 0.9, axis=0)
    lamp[:] = np.minimum(brightest * chance.uniform(1, 1.3) + chance.uniform(5, 70), 255)
    part[:] = cv2.blendLinear(lamp, np.ascontiguousarray(part), sheen, 1 - sheen)


def sheen(chance: Chance, face: np.ndarray) -> np.ndarray:
    """A glossy card at just the wrong angle: washed out from one side, or all over."""
    height, width = face.shape[:2]
    wash = chance.noise(width, height, 2) * chance.uniform(0, 0.3) + chance.uniform(0.15, 0.65)
    wash += chance.noise(width, height, width // 3, height // 3) * chance.uniform(0, 0.08)
    wash = np.clip(wash, 0, 0.88)
    if chance.one_in(12):
        wash[:] = chance.uniform(0.9, 1)
    lamp = np.full_like(face, np.minimum(_cast(chance) ** 0.4 * chance.uniform(235, 280), 255))
    return cv2.blendLinear(lamp, face, wash, 1 - wash)


def _blur(chance: Chance, pixels: np.ndarray, card_length: float) -> np.ndarray:
    if chance.one_in(12):
        reach = max(1, round(card_length * chance.uniform(0.005, 0.028)))
        streak = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
        end = chance.randint(0, 2 * reach)
        cv2.line(streak, (0, end), (2 * reach, 2 * reach - end), 1)
        return cv2.filter2D(pixels, -1, (streak.T if chance.one_in(2) else streak) / streak.sum())
    if chance.one_in(2.5):
        return cv2.GaussianBlur(pixels, (0, 0), max(0.4, card_length * chance.scale(0.003, 0.014)))
    return pixels


def develop(chance: Chance, pixels: np.ndarray, card_length: float) -> np.ndarray:
    """Lens blur, sensor noise, and a camera's sharpening, saturation and tone curve."""
    pixels = _blur(chance, pixels, card_length)
    height, width = pixels.shape[:2]
    if chance.one_in(1.5):
        tile: np.ndarray = chance.arrays.standard_normal((97, 131, 3), np.float32)
        tile = (tile + tile[..., :1] * chance.uniform(0, 2)) * chance.scale(0.4, 3)
        tile = cv2.resize(tile, None, fx=(grain := chance.choice((1, 1, 2))), fy=grain)
        noise = np.tile(np.int16(tile), (height // 97 + 1, width // 131 + 1, 1))
        pixels = cv2.add(pixels, noise[:height, :width], dtype=cv2.CV_8U)
    if chance.one_in(3):
        amount = chance.uniform(0.3, 1.3)
        pixels = cv2.addWeighted(pixels, 1 + amount, cv2.blur(pixels, (3, 3)), -amount, 0)
    if chance.one_in(3):
        # Cameras smear colour more than brightness, which greys a thin outline.
        luma = cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb)
        reach = 3 if card_length < 110 else chance.choice((3, 5, 7))
        smeared = cv2.blur(luma, (reach, reach))
        smeared[..., 0] = luma[..., 0]
        pixels = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB)
    saturation = chance.uniform(0.65, 1.35)
    pixels = cv2.transform(pixels, np.eye(3) * saturation + (1 - saturation) / 3)
    tone = np.linspace(0, 1, 256) ** chance.scale(0.75, 1.35)
    tone -= np.sin(2 * np.pi * tone) * chance.uniform(-0.03, 0.09)
    haze = chance.uniform(0, 0.2) if chance.one_in(4) else 0
    return cv2.LUT(pixels, to_bytes((haze + tone * (1 - haze)) * 255).ravel())
