"""GF(9) = Z3[α] with α² = -1, and GF(81) = GF(9)[β] with β² = 1 + α."""

from dataclasses import dataclass
from itertools import product
from typing import Self


class _Field:
    """What follows from addition, negation and multiplication in a field of `ORDER` elements."""

    ORDER: int

    def __add__(self, other: Self) -> Self:
        raise NotImplementedError

    def __mul__(self, other: Self) -> Self:
        raise NotImplementedError

    def __sub__(self, other: Self) -> Self:
        return self + -other

    def __neg__(self) -> Self:
        return self + self  # the characteristic is 3

    def __pow__(self, exponent: int) -> Self:
        if not self and exponent <= 0:
            raise ZeroDivisionError("zero has only positive powers")
        power = self
        for _ in range((exponent - 1) % (self.ORDER - 1)):
            power *= self
        return power

    def __truediv__(self, other: Self) -> Self:
        return self * other**-1


@dataclass(frozen=True, order=True)
class GF9(_Field):
    """a + bα, with a and b kept in -1, 0, 1."""

    a: int
    b: int = 0
    ORDER = 9

    def __post_init__(self) -> None:
        object.__setattr__(self, "a", (self.a + 1) % 3 - 1)
        object.__setattr__(self, "b", (self.b + 1) % 3 - 1)

    def __add__(self, other: "GF9") -> "GF9":
        return GF9(self.a + other.a, self.b + other.b)

    def __mul__(self, other: "GF9") -> "GF9":
        return GF9(self.a * other.a - self.b * other.b, self.a * other.b + self.b * other.a)

    def __bool__(self) -> bool:
        return bool(self.a or self.b)

    def __str__(self) -> str:
        terms = ("", "1", "-1")[self.a] + ("", "+α", "-α")[self.b]
        return terms.removeprefix("+") or "0"


ZERO, ONE, ALPHA = GF9(0), GF9(1), GF9(0, 1)
Z3 = (ZERO, ONE, -ONE)
ELEMENTS = tuple(a + b * ALPHA for b, a in product(Z3, Z3))
# Of the two roots of γ² = α, this is the one for which the cap's conics have the coefficient γ³.
GAMMA = ALPHA - ONE


@dataclass(frozen=True)
class GF81(_Field):
    """x + yβ."""

    x: GF9
    y: GF9 = ZERO
    ORDER = 81

    def __add__(self, other: "GF81") -> "GF81":
        return GF81(self.x + other.x, self.y + other.y)

    def __mul__(self, other: "GF81") -> "GF81":
        x = self.x * other.x + self.y * other.y * (ONE + ALPHA)
        return GF81(x, self.x * other.y + self.y * other.x)

    def __bool__(self) -> bool:
        return bool(self.x or self.y)
