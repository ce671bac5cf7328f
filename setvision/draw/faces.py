"""Card faces as Pillow images, and the lettering that goes with them."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from setvision.draw.symbols import CARD, INKS, PITCH, SYMBOL, offsets, outline
from setvision.game.cards import Card

NIGHT = (24, 26, 38)
_OVERSAMPLE = 3


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(size, 6))


@lru_cache(maxsize=256)
def face(card: Card, length: int) -> Image.Image:
    """An RGBA card on its long side. It is shared between callers, so leave it unchanged."""
    size = (length, max(1, round(length * CARD[1] / CARD[0])))
    width, height = (side * _OVERSAMPLE for side in size)
    mm = width / CARD[0]
    ink = Image.new("L", (width, height))
    pen = ImageDraw.Draw(ink)
    symbols = [
        [
            (width / 2 + (step * PITCH + x * SYMBOL[0]) * mm, height / 2 + y * SYMBOL[1] * mm)
            for x, y in outline(card.shape)
        ]
        for step in offsets(card.number)
    ]
    if card.shading != "open":
        for symbol in symbols:
            pen.polygon(symbol, 255)
    if card.shading == "striped":
        period = max(round(4.5 * mm), 3 * _OVERSAMPLE)
        for y in range(0, height, period):
            pen.rectangle((0, y, width, y + period * 0.55), 0)
    for symbol in symbols:
        pen.line(symbol + symbol[:2], 255, max(_OVERSAMPLE, round(1.8 * mm)), "curve")
    picture = Image.new("RGBA", ink.size)
    box = (0, 0, width - 1, height - 1)
    ImageDraw.Draw(picture).rounded_rectangle(box, 6 * mm, "white", NIGHT, max(2, round(mm)))
    picture.paste(INKS[card.color], mask=ink)
    return picture.resize(size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=256)
def badge(text: str, colour: tuple[int, int, int], size: int) -> Image.Image:
    """An RGBA disc with a letter or number on it, in whichever of black and white stands out."""
    side = size * _OVERSAMPLE
    picture = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(picture)
    light = 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 115
    ink = NIGHT if light else (255, 255, 255)
    pen.ellipse((0, 0, side - 1, side - 1), colour, ink, max(1, side // 18))
    lettering = font(round(side * (0.68 if len(text) == 1 else 1 / len(text))))
    pen.text((side / 2, side / 2), text, ink, lettering, "mm", stroke_width=side // 45)
    return picture.resize((size, size), Image.Resampling.LANCZOS)


def stamp(picture: Image.Image, sticker: Image.Image, x: float, y: float) -> None:
    """Paste an RGBA sticker centred on x, y, moved if need be to stay within the picture."""
    left = min(max(0, round(x - sticker.width / 2)), picture.width - sticker.width)
    top = min(max(0, round(y - sticker.height / 2)), picture.height - sticker.height)
    picture.paste(sticker, (left, top), sticker)
