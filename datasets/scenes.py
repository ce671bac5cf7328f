"""Random table scenes with exact corners and labels. The same seed gives the same scene."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from datasets import clutter, light, tables
from datasets.canvas import Canvas, camera, rectangle
from datasets.chance import Chance
from datasets.faces import HEIGHT, PRINTINGS, WIDTH, Deck, RealFaces, drawn_face, random_deck
from datasets.pictures import Pictures
from setvision.game.cards import DECK, Card
from setvision.vision import quads

Place = tuple[np.ndarray, float]  # centre and angle on the table
CARD_MASK = clutter.rounded_mask(WIDTH, HEIGHT, 16)


@dataclass(frozen=True)
class Label:
    card: Card
    corners: np.ndarray
    visible: float  # the share neither covered nor out of frame


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: list[Label]
    clutter: list[np.ndarray]

    def pixels(self) -> np.ndarray:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)


@dataclass(frozen=True)
class Material:
    """What scenes are made from. With the defaults, everything is drawn."""

    faces: RealFaces = field(default_factory=lambda: RealFaces([]))
    pictures: Pictures = field(default_factory=Pictures)
    real_share: float = 0.45


def _grid(chance: Chance, count: int, breadth: float, neat: bool) -> list[Place]:
    columns = max(1, round(math.sqrt(count * chance.uniform(0.5, 1.1))))
    rows = math.ceil(count / columns)
    gap = chance.uniform(-0.03, 0.04) if chance.one_in(4) and not neat else chance.scale(0.04, 0.4)
    untidy = 0 if neat else chance.scale(0.005, 0.07)
    places = []
    for row, column in (divmod(i, columns) for i in range(count)):
        centre = (column - (columns - 1) / 2) * (1 + gap), (row - (rows - 1) / 2) * (breadth + gap)
        places.append((chance.arrays.normal(centre, untidy * 0.6), chance.gauss(0, untidy * 1.5)))
    return places


def _scatter(chance: Chance, count: int) -> list[Place]:
    apart = chance.choice((0.55, 0.7, 0.85, 0.95, 1.05))
    reach = math.sqrt(count) * apart * 0.62
    places: list[Place] = []
    for centre in chance.arrays.uniform(-reach, reach, (count * 12, 2)):
        if len(places) < count and all(math.dist(centre, other) > apart for other, _ in places):
            places.append((centre, chance.uniform(0, math.pi)))
    return places


def _canvas(chance: Chance, count: int, screen: bool, pictures: Pictures) -> tuple[Canvas, float]:
    """A table with room for about `count` cards, and their length in pixels."""
    length = chance.scale(30, 80) if chance.one_in(8) else chance.scale(80, 190)
    across = math.sqrt(count or 9) * chance.uniform(1.0, 1.7) + 0.2
    if count < 4 and chance.one_in(2):
        length = chance.uniform(170, 380)
    length = min(length, 880 / across)
    side = max(length * across, 260)
    size = (int(side), int(side * chance.uniform(0.62, 0.95)))
    if screen:
        view = camera(size, length, turn=chance.choice((0, math.pi / 2)))
        top = np.full((8, 8, 3), chance.choice(((255,) * 3, chance.white(), chance.colour())))
        return Canvas(size, view, top.astype(np.uint8), 8), length
    tilt = math.radians(chance.uniform(35, 62) if chance.one_in(3.5) else chance.uniform(0, 35))
    turn = chance.gauss(chance.choice((0, math.pi / 2)), chance.choice((0.05, 0.2, 2)))
    view = camera(size, length, tilt, turn, chance.gauss(0, 0.08))
    canvas = Canvas(size, view, tables.random_table(chance, pictures), chance.uniform(3, 9))
    if not count and chance.one_in(2):
        canvas.pixels = pictures.patch(chance, *size)
    elif chance.one_in(3):
        # The table ends, and the room begins.
        room = np.zeros(size[::-1], np.uint8)
        heading = chance.uniform(0, 2 * math.pi)
        away = np.array([math.cos(heading), math.sin(heading)]) * side * chance.uniform(1.2, 1.42)
        cv2.fillPoly(
            room, [np.int32(rectangle(away + np.divide(size, 2), 2 * side, 3 * side, heading))], 1
        )
        cv2.copyTo(pictures.patch(chance, *size), room, canvas.pixels)
    return canvas, length


def _lay_thing(
    chance: Chance, canvas: Canvas, thing: clutter.Thing, place: Place
) -> list[np.ndarray]:
    height, width = thing.mask.shape
    quad = canvas.project(
        rectangle(place[0], thing.length, thing.length * height / width, place[1])
    )
    if quad is None:
        return []
    if chance.one_in(3):
        # A pile, or a box: its side shows below its top.
        side = np.full_like(thing.pixels, chance.choice((chance.white(), chance.colour())))
        drop = np.array([0, quads.size(quad) / thing.length * chance.uniform(0.03, 0.2)])
        if quads.share_inside(quad + drop, *canvas.size) > 0.005:
            canvas.lay(side, thing.mask, quad + drop, 0.5)
    canvas.lay(thing.pixels, thing.mask, quad, chance.uniform(0.1, 0.6))
    return [quad]


def _anywhere(chance: Chance, canvas: Canvas) -> Place:
    point = chance.arrays.random(2)
    if chance.one_in(3):
        # Half out of frame, anything looks more like a card.
        point[chance.randrange(2)] = chance.randrange(2)
    point *= canvas.size
    return quads.transform(point, np.linalg.inv(canvas.view)), chance.uniform(0, 2 * math.pi)


def _rule_places(
    chance: Chance, canvas: Canvas, places: list[Place], breadth: float
) -> list[np.ndarray]:
    """Draw a box for each card, as on a play mat. An empty box is not a washed-out card."""
    ink, room = chance.hsv((0, 360), (0, 0.4), (0.1, 0.7)), chance.uniform(1, 1.15)
    boxes = (canvas.project(rectangle(c, room, breadth * room, angle)) for c, angle in places)
    drawn = [box for box in boxes if box is not None]
    cv2.polylines(canvas.pixels, [np.int32(box) for box in drawn], True, ink, 1, cv2.LINE_AA)
    return drawn


def _face(chance: Chance, card: Card, deck: Deck, material: Material) -> np.ndarray:
    face = None
    if deck.printing != "online" and chance.random() < material.real_share:
        face = material.faces.face(chance, card, deck)
    face = drawn_face(card, deck) if face is None else face
    if chance.one_in(11):
        face = light.sheen(chance, face)
    return cv2.convertScaleAbs(
        cv2.flip(face, -1) if chance.one_in(2) else face, alpha=chance.uniform(0.93, 1.03)
    )


def render(seed: int, material: Material) -> Scene:
    chance = Chance(seed)
    count = chance.choice(
        (0, 0, 1, 2, 3, 6, 9, 9, 12, 12, 12, 12, 15, 15, 18, 21, chance.randint(4, 27))
    )
    deck = random_deck(chance, chance.choices(PRINTINGS, (13, 4, 3))[0])
    screen = deck.printing == "online" and chance.one_in(1.7)
    breadth = (
        chance.uniform(0.56, 0.76) if deck.printing == "online" else chance.uniform(0.61, 0.68)
    )
    canvas, length = _canvas(chance, count, screen, material.pictures)

    things = []
    for _ in range(chance.choice((0, 0, 1, 2, 3, 5) if count else (0, 2, 4, 8))):
        thing = clutter.random_thing(chance, material.pictures)
        things += _lay_thing(chance, canvas, thing, _anywhere(chance, canvas))

    scattered = chance.one_in(3) and not screen
    places = _scatter(chance, count) if scattered else _grid(chance, count, breadth, screen)
    shift, shadow = chance.arrays.normal(0, 0.2, 2), chance.scale(0.06, 0.6)
    chance.shuffle(places)
    if not scattered and chance.one_in(12):
        things += _rule_places(chance, canvas, [(c + shift, angle) for c, angle in places], breadth)
        places = places[chance.randint(0, 4) :]
    laid: list[tuple[Card, np.ndarray]] = []
    for card, (centre, angle) in zip(chance.sample(DECK, count), places):
        quad = canvas.project(rectangle(centre + shift, 1, breadth, angle))
        if chance.one_in(40):
            thing = clutter.card_back(chance, material.pictures)
            things += _lay_thing(chance, canvas, thing, (centre + shift, angle))
        elif quad is not None:
            laid.append((card, quad))
            canvas.lay(_face(chance, card, deck, material), CARD_MASK, quad, shadow, len(laid))

    if not screen and chance.one_in(5):
        thing = clutter.random_thing(chance, material.pictures)
        if thing.length > 1.3 or chance.one_in(2):
            thing = clutter.hand(chance)
        point, angle = _anywhere(chance, canvas)
        behind = np.array([math.cos(angle), math.sin(angle)]) * thing.length * 0.3
        _lay_thing(chance, canvas, thing, (point - behind, angle))

    pixels = canvas.pixels
    if not screen:
        pixels = light.illuminate(chance, pixels)
        for _ in range(chance.choice((0, 0, 1, 1, 2, 3))):
            spot = chance.arrays.uniform(0.1, 0.9, 2) * canvas.size
            light.glare(chance, pixels, spot, min(150, length * chance.scale(0.25, 1.3)))
        pixels = light.develop(chance, pixels, length)
    quality = [cv2.IMWRITE_JPEG_QUALITY, chance.randint(35 if chance.one_in(4) else 75, 96)]
    jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), quality)[1].tobytes()

    showing = np.bincount(canvas.owners[::2, ::2].ravel(), minlength=len(laid) + 1) * 4
    labels = [
        Label(card, quad, min(1.0, float(area) / quads.area(quad)))
        for (card, quad), area in zip(laid, showing[1:])
    ]
    return Scene(jpeg, labels, things)
