"""Things on a table that are not face-up cards."""

import string
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.chance import Chance, Colour, between
from datasets.pictures import Pictures


@dataclass(frozen=True)
class Thing:
    pixels: np.ndarray
    mask: np.ndarray
    length: float  # in card lengths


def rounded_mask(width: int, height: int, radius: int) -> np.ndarray:
    mask = np.zeros((height, width), np.uint8)
    inner = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.int32)
    inner *= np.array([width, height], np.int32) - 1 - 2 * radius
    cv2.drawContours(mask, [inner + radius], 0, 255, -1)
    cv2.drawContours(mask, [inner + radius], 0, 255, 2 * radius + 1, cv2.LINE_AA)
    return mask


def _sheet(width: int, height: int, colour: Colour) -> np.ndarray:
    return np.full((height, width, 3), colour, np.uint8)


def _write(chance: Chance, sheet: np.ndarray, text: str, box: Colour, colour: Colour) -> None:
    """Stretch text over box = (x, y, width, height)."""
    font, weight = chance.choice((0, 2, 3, 4, 6, 7)), chance.randint(1, 5)
    (width, height), below = cv2.getTextSize(text, font, 1.6, weight)
    ink = np.zeros((height + below // 2 + 6, width + 6), np.uint8)
    cv2.putText(ink, text, (3, height + 2), font, 1.6, 255, weight, cv2.LINE_AA)
    x, y, across, down = map(int, box)
    part = sheet[y : y + down, x : x + across]
    if part.size:
        share = cv2.resize(ink, part.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None] / 255
        part[:] = part + (np.array(colour) - part) * share


def _letters(chance: Chance, count: int) -> str:
    return "".join(chance.choices(string.ascii_letters + string.digits + "     ", k=count))


def _brand(chance: Chance) -> Colour:
    if chance.one_in(4):
        return chance.colour()
    if chance.one_in(4):
        return chance.hsv((265, 310), (0.15, 0.4), (0.55, 0.85))
    return chance.hsv((250, 300) if chance.one_in(1.3) else (-15, 10), (0.3, 0.9), (0.25, 0.75))


def _tiled_letters(chance: Chance, sheet: np.ndarray) -> np.ndarray:
    """Three coloured letters on white tiles with drop shadows, much like three symbols."""
    ink, top = chance.hsv((255, 310), (0.5, 0.9), (0.25, 0.6)), chance.randint(20, 36)
    for i, letter in enumerate(chance.choice(("SET", _letters(chance, 3)))):
        for shift, colour in ((0, ink), (5, chance.white())):
            left = 22 + 46 * i + shift
            cv2.rectangle(sheet, (left, top - shift), (left + 36, 118 - top - shift), colour, -1)
        _write(chance, sheet, letter, (30 + 46 * i, top, 30, 112 - 2 * top), ink)
    return sheet


def card_back(chance: Chance, pictures: Pictures) -> Thing:
    ground, ink = _brand(chance), chance.white()
    if chance.one_in(3):
        ground, ink = ink, ground
    back = _sheet(178, 114, ground)
    if chance.one_in(3):
        back = between(ground, ink, chance.noise(178, 114, chance.randint(10, 80)) * 0.2 + 0.15)
    if chance.one_in(2):
        cv2.rectangle(back, (0, 0), (177, 113), chance.white(), chance.randint(6, 20))
    if chance.one_in(2):
        top, boxed = chance.randint(18, 36), chance.choice((-1, 2, 3))
        for i, letter in enumerate("SET"):
            cv2.rectangle(back, (20 + 47 * i, top), (62 + 47 * i, 114 - top), ink, boxed)
            box = (25 + 47 * i, top + 5, 32, 104 - 2 * top)
            _write(chance, back, letter, box, ground if boxed < 0 else ink)
    elif chance.one_in(2):
        _write(chance, back, chance.choice(("SET", "Set", "SET!")), (30, 25, 118, 64), ink)
    else:
        back = cv2.rotate(back, cv2.ROTATE_90_CLOCKWISE)
        for y in (22, 106):
            _write(chance, back, "SET", (16, y, 82, 48), ink)
        back = cv2.rotate(back, cv2.ROTATE_90_CLOCKWISE)
    if chance.one_in(3):
        back = _tiled_letters(chance, _sheet(178, 114, _brand(chance)))
    return Thing(back, rounded_mask(178, 114, 8), chance.uniform(1, 1.1))


def box_or_book(chance: Chance, pictures: Pictures) -> Thing:
    height = chance.randint(60, 170)
    ground = chance.choice((_brand(chance), chance.colour(), chance.white()))
    cover = pictures.patch(chance, 200, height) if chance.one_in(3) else _sheet(200, height, ground)
    for _ in range(chance.randint(0, 4)):
        x, y = chance.randint(0, 170), chance.randint(0, height)
        far = (x + chance.randint(10, 120), y + chance.randint(5, 50))
        cv2.rectangle(cover, (x, y), far, chance.colour(), chance.choice((-1, -1, 2)))
    for _ in range(chance.randint(1, 4)):
        text = "SET" if chance.one_in(3) else _letters(chance, chance.randint(3, 14))
        box = (chance.randint(5, 50), chance.randint(0, height - 20), 140, 160 // len(text))
        _write(chance, cover, text, box, chance.choice((chance.white(), _brand(chance))))
    return Thing(cover, rounded_mask(200, height, 1), chance.scale(0.8, 3))


def paper(chance: Chance, pictures: Pictures) -> Thing:
    height = chance.randint(70, 190)
    sheet = _sheet(200, height, chance.colour() if chance.one_in(6) else chance.white())
    ink = chance.choice(((30, 30, 30), chance.colour(), _brand(chance)))
    if chance.one_in(2):
        line = int(chance.scale(7, 60))
        for y in range(8, height - line, line + 3):
            _write(chance, sheet, _letters(chance, 260 // line), (12, y, 176, line), ink)
    elif chance.one_in(3):
        sheet[10 :: chance.randint(6, 16)] = (150, 160, 190)
    elif chance.one_in(2):
        flap = np.array([[0, 0], [100, height * 0.6], [200, 0]], np.int32)
        cv2.polylines(sheet, [flap], False, (170, 170, 170), 1, cv2.LINE_AA)
    return Thing(sheet, rounded_mask(200, height, chance.randint(1, 9)), chance.scale(0.6, 3.5))


def playing_card(chance: Chance, pictures: Pictures) -> Thing:
    face, ink = _sheet(178, 124, chance.white()), chance.choice(((200, 25, 35), (20, 20, 25)))
    pips = [(x, y) for x in (40, 89, 138) for y in (36, 62, 88)]
    for x, y in chance.sample(pips, chance.randint(1, 8)):
        pip = cv2.ellipse2Poly((x, y), (12, 10), 0, 0, 360, chance.choice((30, 90)))
        cv2.fillPoly(face, [np.int32(pip)], ink, cv2.LINE_AA)
    if chance.one_in(4):
        face[22:102, 26:152] = pictures.patch(chance, 126, 80)
    for corner in ((6, 102), (152, 5)):
        _write(chance, face, chance.choice("A23456789JQK"), (*corner, 20, 17), ink)
    return Thing(face, rounded_mask(178, 124, 8), 1)


def _motif(chance: Chance, sheet: np.ndarray, centre: Colour, radius: float) -> None:
    """A disc, star, triangle or blot: ink that is none of the three symbols."""
    points, inner = chance.choice(((3, 1), (5, 1), (6, 1), (24, 1), (24, 1), (10, 0.45), (7, 0)))
    turn = np.arange(points) * 2 * np.pi / points + chance.uniform(0, 7)
    reach = (
        np.where(np.arange(points) % 2, inner, 1) if inner else chance.arrays.random(points) + 0.2
    )
    shape = np.stack([np.cos(turn), np.sin(turn)], 1) * reach[:, None] * radius + centre
    ink = chance.hsv((0, 360), (0.4, 1), (0.3, 1))
    cv2.drawContours(sheet, [np.int32(shape)], 0, ink, chance.choice((-1, -1, 2)), cv2.LINE_AA)
    if chance.one_in(4):
        _write(
            chance, sheet, _letters(chance, 1), (centre[0] - 6, centre[1] - 7, 12, 14), (0, 0, 0)
        )


def other_game(chance: Chance, pictures: Pictures) -> Thing:
    """A card or a sheet with other shapes on it."""
    sheet = _sheet(267, 171, chance.colour() if chance.one_in(4) else chance.white())
    if chance.one_in(3):
        _motif(chance, sheet, (133, 85), chance.uniform(25, 60))
        return Thing(sheet, rounded_mask(267, 171, 12), 1)
    for _ in range(chance.randint(3, 12)):
        _motif(
            chance, sheet, (chance.uniform(20, 247), chance.uniform(20, 151)), chance.scale(8, 35)
        )
    return Thing(sheet, rounded_mask(267, 171, 2), chance.scale(1, 6))


def taped_sheet(chance: Chance, pictures: Pictures) -> Thing:
    """A large sheet with tape, stickers or blots at its edges."""
    sheet, ink = _sheet(240, 170, chance.white()), chance.hsv((0, 360), (0.6, 1), (0.4, 1))
    mask = np.pad(np.full((146, 216), 255, np.uint8), 12)
    for corner in ((12, 12), (228, 12), (12, 158), (228, 158)):
        scrap = np.int32(chance.arrays.normal(corner, chance.uniform(4, 12), (5, 2)))
        cv2.fillPoly(sheet, [cv2.convexHull(scrap)], ink, cv2.LINE_AA)
        cv2.fillPoly(mask, [cv2.convexHull(scrap)], 255, cv2.LINE_AA)
    return Thing(sheet, mask, chance.scale(1.5, 5))


def keyboard(chance: Chance, pictures: Pictures) -> Thing:
    keys = chance.choice(((35, 35, 38), chance.white()))
    board = _sheet(336, 120, chance.hsv((0, 360), (0, 0.1), (0, 0.8)))
    ink = tuple(255 - channel for channel in keys)
    for x in range(3, 330, 24):
        for y in range(3, 110, 23):
            cv2.rectangle(board, (x, y), (x + 19, y + 18), keys, -1)
            cv2.putText(board, _letters(chance, 1), (x + 5, y + 13), 0, 0.35, ink, 1, cv2.LINE_AA)
    return Thing(board, rounded_mask(336, 120, 4), chance.scale(2.5, 7))


def coin_or_dish(chance: Chance, pictures: Pictures) -> Thing:
    metal = chance.choice((chance.hsv((20, 50), (0, 0.7), (0.5, 0.9)), chance.white()))
    disc = between(chance.colour(), metal, chance.clouds(96, 96) * chance.uniform(0, 0.3) + 0.9)
    cv2.circle(disc, (48, 48), chance.randint(25, 46), chance.colour(), chance.choice((-1, 1, 3)))
    return Thing(disc, rounded_mask(96, 96, 47), chance.scale(0.2, 1.6))


def oddment(chance: Chance, pictures: Pictures) -> Thing:
    """A pen, a phone, a toy: any outline, in any colours."""
    height = int(chance.scale(10, 128))
    pixels = pictures.patch(chance, 128, height)
    if chance.one_in(2):
        pixels = _sheet(
            128, height, chance.choice((chance.colour(), chance.hsv((0, 360), (0.7, 1), (0.5, 1))))
        )
    mask = rounded_mask(128, height, chance.randint(1, height // 2 - 1))
    if chance.one_in(2):
        points = np.int32(chance.arrays.random((chance.randint(3, 9), 2)) * (128, height))
        mask = cv2.fillPoly(np.zeros_like(mask), [cv2.convexHull(points)], 255, cv2.LINE_AA)
    return Thing(pixels, mask, chance.scale(0.4, 2))


def hand(chance: Chance) -> Thing:
    """A forearm from the left, with the fingers pointing right."""
    mask = np.zeros((130, 320), np.uint8)
    cv2.line(mask, (0, 65), (190, 65), 255, 46, cv2.LINE_AA)
    cv2.ellipse(mask, (205, 65), (44, 33), 0, 0, 360, 255, -1, cv2.LINE_AA)
    spread = chance.uniform(0.9, 2)
    for y in (-24, -8, 8, 24):
        tip = (chance.randint(255, 308), int(65 + y * spread))
        cv2.line(mask, (228, 65 + y), tip, 255, 14, cv2.LINE_AA)
    cv2.line(mask, (190, 80), (chance.randint(215, 245), 119), 255, 16, cv2.LINE_AA)
    skin = chance.hsv((8, 30), (0.2, 0.6), (0.3, 0.95))
    relief = cv2.blur(mask, (11, 11)) / np.float32(300) + chance.clouds(320, 130) * 0.08
    pixels = between(tuple(channel * 0.4 for channel in skin), skin, relief)
    if chance.one_in(2):
        pixels[:, : chance.randint(60, 160)] = chance.colour()
    return Thing(pixels, mask, chance.uniform(3.2, 4.4))


def random_thing(chance: Chance, pictures: Pictures) -> Thing:
    kinds = {card_back: 5.0, box_or_book: 4, paper: 4, playing_card: 1, other_game: 2}
    kinds |= {taped_sheet: 1.5, keyboard: 1, coin_or_dish: 2, oddment: 5}
    return chance.choices(list(kinds), list(kinds.values()))[0](chance, pictures)
