"""The models of Cherith Tucker, "Geometric Models of the Card Game SET" (2007)."""

from setvision.geometry.affine import extensions, is_cap, is_complete, lines
from setvision.geometry.conics import cap_conics, nines, twenty_cap, unitals
from setvision.geometry.fields import GF9, GF81
from setvision.geometry.leftovers import Ending, ending, find_leftover
from setvision.geometry.odds import Odds, simulate
from setvision.geometry.plane import (
    affine_lines,
    card_at,
    cards_of,
    interior,
    point_of,
    subline,
    tangents,
)

__all__ = [
    "GF9",
    "GF81",
    "Ending",
    "Odds",
    "affine_lines",
    "cap_conics",
    "card_at",
    "cards_of",
    "ending",
    "extensions",
    "find_leftover",
    "interior",
    "is_cap",
    "is_complete",
    "lines",
    "nines",
    "point_of",
    "simulate",
    "subline",
    "tangents",
    "twenty_cap",
    "unitals",
]
