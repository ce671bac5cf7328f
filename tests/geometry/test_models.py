from collections import Counter
from itertools import combinations, product

import pytest

from setvision.game import DECK
from setvision.game.sets import completing_cards, sums_to_zero
from setvision.geometry import GF9, GF81, affine, conics, plane
from setvision.geometry.fields import ALPHA, ELEMENTS, GAMMA, ONE, ZERO
from tests.support import by_the_rule, coded, sets_among

CONIC_A = set(coded("1000 1101 1102 1212 1221 2000 2112 2121 2201 2202"))
CONIC_B = set(coded("0100 0200 1111 1122 1210 1220 2110 2120 2211 2222"))
GF81_ELEMENTS = [GF81(x, y) for x, y in product(ELEMENTS, ELEMENTS)]


def meetings(points):
    return Counter(len(line & points) for line in plane.projective_lines())


def test_the_lines_of_ag43_are_the_sets():
    assert len(affine.lines()) == 1080
    assert all(by_the_rule(*line) for line in affine.lines())


@pytest.mark.parametrize(("field", "one"), [(ELEMENTS, ONE), (GF81_ELEMENTS, GF81(ONE))])
def test_field_laws(field, one):
    assert all(x * (one / x) == one for x in field if x)
    for x, y, z in product(field[::4], field[1::5], field[2::3]):
        assert x * (y + z) == x * y + x * z and (x * y) * z == x * (y * z) and x - y + y == x
    with pytest.raises(ZeroDivisionError):
        one / (one - one)


def test_known_elements():
    powers = " ".join(str(GAMMA**n) for n in range(8))
    assert powers == "1 -1+α α -1-α -1 1-α -α 1+α"
    for element, order in ((GF81(ZERO, ONE), 16), (GF81(ALPHA, ONE), 80)):
        assert len({element**n for n in range(80)}) == order


def test_the_planes():
    assert all(plane.card_at(*plane.point_of(card)) == card for card in DECK)
    assert len(plane.POINTS) == 91
    assert Counter(map(len, set(plane.projective_lines()))) == {10: 91}
    assert len(plane.affine_lines()) == 90
    for line in plane.affine_lines():
        sublines = {plane.subline(a, b) for a, b in combinations(line, 2)}
        assert len(sublines) == 12 and sublines == set(map(frozenset, sets_among(line)))
        assert plane.span(*list(line)[:2]) == line


def test_the_nines():
    nines = conics.nines()
    assert nines[ZERO] == set(coded("0000 0112 0121 0211 0222 1010 1020 2001 2002"))
    assert nines[GF9(1, -1)] == set(coded("0201 0202 1012 1021 1111 1122 1200 2210 2220"))
    assert Counter(card for nine in nines.values() for card in nine) == Counter(DECK)
    for delta, nine in nines.items():
        assert not sets_among(nine) and sums_to_zero(nine) and not affine.is_complete(nine)
        assert len(affine.extensions(nine)) == 36
        assert meetings(conics.parabola(delta)) == {0: 36, 1: 10, 2: 45}


def test_the_unitals():
    unitals = conics.unitals()
    assert [meetings(unital) for unital in unitals] == [{1: 28, 4: 63}] * 3
    assert frozenset.intersection(*unitals) == {(ONE, ZERO, ZERO)}
    assert conics.parabola(ALPHA) < unitals[1]


def test_the_twenty_cap():
    cap = conics.twenty_cap()
    assert cap == CONIC_A | CONIC_B and affine.is_complete(cap)
    assert Counter(completing_cards(cap).values()) == {3: 60, 10: 1}
    assert not any(affine.is_cap(cap | {card}) for card in DECK if card not in cap)


def test_the_caps_conics_lie_inside_each_other():
    a, b = conics.cap_conics()
    assert [plane.cards_of(a), plane.cards_of(b)] == [CONIC_A, CONIC_B]
    for conic, other, sign in ((a, b, ONE), (b, a, -ONE)):
        inside = plane.interior(conic)
        assert (len(plane.tangents(conic)), len(inside), len(plane.cards_of(inside))) == (
            10,
            36,
            31,
        )
        assert other < inside
        squares = {x * x for x in ELEMENTS if x}
        points = product(ELEMENTS, ELEMENTS)
        formula = [(x, y) for x, y in points if sign * (x * x + GAMMA**3 * y * y) - ONE in squares]
        assert {plane.card_at(*point) for point in formula} == plane.cards_of(inside)
