import sys
from collections.abc import Sequence

import click

from setvision.cli.terminal import BadInput, inked, json_flag, say, say_json
from setvision.game.cards import spoken
from setvision.game.sets import explain, is_set, third, why_not
from setvision.game.words import parse_cards


@click.command()
@click.argument("cards", nargs=-1, metavar="CARD CARD CARD")
@json_flag
def check(cards: Sequence[str], as_json: bool) -> None:
    """Say whether three typed cards are a SET, and why. Exit 0 if so, 1 if not.

    Put each card in quotes, as in "two red striped diamonds".
    """
    if len(cards) != 3:
        raise BadInput(f"check takes three cards, each in its own quotes, and got {len(cards)}")
    a, b, c = parse_cards(cards)
    passes = is_set(a, b, c)
    if as_json:
        names = [a.name, b.name, c.name]
        say_json({"cards": names, "is_set": passes, "reason": why_not(a, b, c)})
    else:
        say("A SET." if passes else "Not a SET.", bold=True)
        for finding in explain(a, b, c):
            say(f"  {'ok' if finding.ok else 'NO'}  {spoken(finding.attribute):8} {finding.text}")
        if not passes:
            say(f"The first two need {inked(third(a, b))}.")
    sys.exit(0 if passes else 1)
