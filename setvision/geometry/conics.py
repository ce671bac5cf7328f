"""SETless collections from conics: no line meets a conic three times."""

from setvision.game.cards import DECK
from setvision.geometry.affine import Cards
from setvision.geometry.fields import ELEMENTS, GAMMA, GF9, GF81, ONE, Z3
from setvision.geometry.plane import POINTS, Points, cards_of, point_of


def parabola(delta: GF9) -> Points:
    """C_δ: x = y² + δ, with its point at infinity."""
    return frozenset((x, y, z) for x, y, z in POINTS if x * z == y * y + delta * z * z)


def nines() -> dict[GF9, Cards]:
    """The deck as nine SETless nines, by δ."""
    return {delta: cards_of(parabola(delta)) for delta in ELEMENTS}


def unitals() -> list[Points]:
    """F_r, the union of the C_δ with δ = tγ + r, for r = 0, 1, -1."""
    return [frozenset(p for t in Z3 for p in parabola(t * GAMMA + r)) for r in Z3]


def twenty_cap() -> Cards:
    """{z in GF(81) : z²⁰ = 1}, a largest SETless collection."""
    return frozenset(card for card in DECK if GF81(*point_of(card)) ** 20 == GF81(ONE))


def cap_conics() -> list[Points]:
    """The two conics x² + γ³y² = ±1, which are the halves z¹⁰ = ±1 of the 20-cap."""
    return [
        frozenset((x, y, z) for x, y, z in POINTS if x * x + GAMMA**3 * y * y == sign * z * z)
        for sign in (ONE, -ONE)
    ]
