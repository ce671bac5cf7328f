"""The `setvision` command. Each module is one command, and imports what is slow only when run."""

import os
import re
import sys

import typer

from setvision.cli import check, geometry, referee, serve, solve, verify, watch
from setvision.cli.terminal import BAD_INPUT, BadInput, complain
from setvision.game.cards import CardError

app = typer.Typer(
    help="Find the SETs on a real table. Start with: setvision serve",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (serve.serve, solve.solve, verify.verify, check.check, watch.watch, referee.referee):
    app.command()(command)
app.add_typer(geometry.app, name="geometry")


def _spell_out_hints(arguments: list[str]) -> list[str]:
    """Turn `--hint 2` into `--hint --hint`, as Typer has no options with optional values."""
    joined = "\0".join(["", *arguments, ""])
    pattern = r"\0--hint[\0=]([1-9])(?=\0)"
    return re.sub(pattern, lambda found: "\0--hint" * int(found[1]), joined).split("\0")[1:-1]


def main() -> None:
    # Idle BLAS threads would spin beside the networks, and no matrix here is large.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(_spell_out_hints(sys.argv[1:]), prog_name="setvision")
    except (BadInput, CardError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
