"""`setvision geometry`: each model as text, JSON or SVG."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from setvision.cli import paths
from setvision.cli.terminal import BadInput, JsonFlag, inked, say, say_json, with_progress
from setvision.draw.svg import bars_svg, deck_svg
from setvision.game.cards import Card, names
from setvision.game.sets import find_sets
from setvision.game.words import parse_cards
from setvision.geometry import affine, conics, leftovers, odds, plane

app = typer.Typer(
    help="The geometry of SET: caps, conics, leftovers and odds.", no_args_is_help=True
)

Svg = Annotated[Path | None, typer.Option("--svg", "--out", metavar="FILE", help="Draw it as SVG.")]
Cards = Annotated[
    list[str] | None, typer.Argument(help="Cards, each in quotes.", show_default=False)
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]


def _draw(path: Path, drawing: str) -> None:
    if path.suffix.lower() != ".svg":
        raise BadInput(f"{path}: the drawing's name must end in .svg")
    paths.write(path, drawing.encode())


def _present(
    title: str, groups: Mapping[str, Collection[Card]], data: Any, as_json: bool, svg: Path | None
) -> None:
    if svg:
        _draw(svg, deck_svg(title, list(groups.values())))
    if as_json:
        say_json(data)
        return
    say(title, bold=True)
    for label, cards in groups.items():
        ordered = sorted(cards, key=lambda card: card.index)
        if len(cards) == 3:
            say(f"{label}: {', '.join(map(inked, ordered))}")
            continue
        say(f"{label} ({len(cards)}):")
        for card in ordered:
            say(f"  {''.join(str(entry % 3) for entry in card.vector)}  {inked(card)}")


def _listed(collections: Iterable[Collection[Card]]) -> list[list[str]]:
    return [names(cards) for cards in collections]


@app.command()
def cap(cards: Cards = None, as_json: JsonFlag = False, svg: Svg = None) -> None:
    """The 20-cap; or whether the given cards are a cap, and which cards extend it."""
    chosen = parse_cards(cards) if cards else list(conics.twenty_cap())
    more, is_cap = affine.extensions(chosen), affine.is_cap(chosen)
    groups: dict[str, Collection[Card]] = {"Cards": chosen}
    if not is_cap:
        title = f"Not a cap: these {len(chosen)} cards hold a SET"
        groups = {"A SET": [chosen[index] for index in find_sets(chosen)[0]], **groups}
    elif more:
        title = f"A cap of {len(chosen)}, which any one of {len(more)} cards extends"
        groups["Extensions"] = more
    else:
        title = f"A complete cap of {len(chosen)}: no SET, and any other card makes one"
    data = {"cards": names(chosen), "is_cap": is_cap, "complete": affine.is_complete(chosen)}
    _present(title, groups, data | {"extensions": names(more)}, as_json, svg)


@app.command()
def lines(
    cards: Cards = None,
    in_plane: Annotated[bool, typer.Option("--plane", help="Lines of AG(2,9) instead.")] = False,
    as_json: JsonFlag = False,
    svg: Svg = None,
) -> None:
    """The lines of AG(4,3), which are the SETs: all, or those through one or two given cards."""
    through = set(parse_cards(cards or []))
    every = plane.affine_lines() if in_plane else affine.lines()
    found = sorted((line for line in every if through <= line), key=names)
    if svg and len(found) != 1:
        raise BadInput("a drawing shows one line, so give two cards for it to pass through")
    title = f"Lines of {'AG(2,9)' if in_plane else 'AG(4,3)'}: {len(found)}"
    groups = {f"Line {number}": line for number, line in enumerate(found, 1)}
    _present(title, groups, {"collections": _listed(found)}, as_json, svg)


@app.command()
def point(card: str, as_json: JsonFlag = False, svg: Svg = None) -> None:
    """One card as a vector, as a point of AG(2,9), and as an element of GF(81)."""
    [chosen] = parse_cards([card])
    x, y = map(str, plane.point_of(chosen))
    title = f"{chosen.vector} in AG(4,3); ({x}, {y}) in AG(2,9); ({x}) + ({y})β in GF(81)"
    data = {"cards": [chosen.name], "vector": chosen.vector, "point": [x, y]}
    _present(title, {"Card": [chosen]}, data, as_json, svg)


@app.command()
def nines(as_json: JsonFlag = False, svg: Svg = None) -> None:
    """The deck as nine SETless nines, the conics x = y² + δ."""
    found = conics.nines()
    data = {"collections": _listed(found.values()), "deltas": [str(delta) for delta in found]}
    groups = {f"δ = {delta}": cards for delta, cards in found.items()}
    _present("Nine SETless nines: the conics x = y² + δ", groups, data, as_json, svg)


@app.command()
def unitals(as_json: JsonFlag = False, svg: Svg = None) -> None:
    """The three unitals: three nines each, and one shared point at infinity."""
    groups = {f"F_{r}": plane.cards_of(unital) for r, unital in enumerate(conics.unitals())}
    data = {"collections": _listed(groups.values())}
    _present("Three unitals of PG(2,9)", groups, data, as_json, svg)


@app.command("conics")
def cap_conics(
    inside: Annotated[bool, typer.Option("--interior", help="Show conic A's interior.")] = False,
    as_json: JsonFlag = False,
    svg: Svg = None,
) -> None:
    """The 20-cap's two conics of ten, with their tangents and interior points."""
    pair = conics.cap_conics()
    halves = [plane.cards_of(conic) for conic in pair]
    interiors = [plane.cards_of(plane.interior(conic)) for conic in pair]
    tangents = [_listed(map(plane.cards_of, plane.tangents(conic))) for conic in pair]
    groups = {"Conic A, z¹⁰ = 1": halves[0], "Conic B, z¹⁰ = -1": halves[1]}
    if inside:
        groups["Interior of A"] = interiors[0]
    data = {"collections": _listed(halves), "interiors": _listed(interiors), "tangents": tangents}
    title = (
        f"Two conics, each with {len(tangents[0])} tangents and {len(interiors[0])} cards inside"
    )
    _present(title, groups, data, as_json, svg)


@app.command()
def leftover(
    cards: Cards = None,
    size: Annotated[int, typer.Option(help="Without cards: 6, 9, 12, 15 or 18.")] = 6,
    seed: Seed = 0,
    as_json: JsonFlag = False,
    svg: Svg = None,
) -> None:
    """Whether the given cards can end a game, with the SETs that take the rest; or find some."""
    end = leftovers.ending(parse_cards(cards)) if cards else leftovers.find_leftover(size, seed)
    title = f"A game can end with these {len(end.cards)} cards"
    title = title if end.possible else f"No game ends with these cards: {end.reason}"
    if svg:
        _draw(svg, deck_svg(title, [end.cards]))
    groups = {"Leftover": end.cards} | {f"SET {n}": s for n, s in enumerate(end.sets, 1)}
    data = {"cards": names(end.cards), "possible": end.possible, "reason": end.reason}
    _present(title, groups, data | {"sets": _listed(end.sets)}, as_json, None)


@app.command()
def simulate(
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 10_000,
    seed: Seed = 0,
    as_json: JsonFlag = False,
    svg: Svg = None,
) -> None:
    """Leftover sizes and No Set rates, with standard errors, from games played at random."""
    found = odds.simulate(games, seed, lambda rounds: with_progress(rounds, "Playing"))
    if svg:
        shares = {f"{size} cards": share.value for size, share in found.leftovers.items()}
        _draw(svg, bars_svg(f"Cards left over in {games:,} games", shares))
    parts = {
        "leftovers": ("Cards left over", found.leftovers),
        "no_set_fresh": ("No SET in a fresh deal of", found.fresh),
        "no_set_in_play": ("No SET during play, on a table of", found.in_play),
    }
    if as_json:

        def column(field: str) -> dict[str, dict[int, float]]:
            return {
                key: {size: asdict(estimate)[field] for size, estimate in estimates.items()}
                for key, (_, estimates) in parts.items()
            }

        say_json(
            {"games": games, "seed": seed, **column("value"), "standard_errors": column("error")}
        )
        return
    say(f"{games:,} games, seed {seed}; ± is one standard error")
    for title, estimates in parts.values():
        say(title, bold=True)
        for size, estimate in estimates.items():
            say(f"  {size:2}  {estimate.value:8.3%} ± {estimate.error:.3%}")
