import sys
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from setvision.cli.terminal import BadInput, say


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in: HTTPS and an access key.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="With --lan: listen on this IPv4 address only.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
) -> None:
    """Start the pages and the HTTP API on this computer."""
    from setvision_server.run import CannotServe, Server

    if address and not lan:
        raise BadInput("--address goes with --lan; without it, only this computer is served")
    try:
        server = Server(port, lan, address)
    except CannotServe as error:
        raise BadInput(str(error)) from None

    say(f"setvision is at {server.link}", bold=True)
    if lan:
        import segno

        say("Scan this with a phone on the same network:")
        with suppress(UnicodeEncodeError):
            segno.make(server.link).terminal(compact=True, border=2)
        say("The browser will warn that the connection is not private. That is because this")
        say("certificate was made just now, by this computer, and no authority has signed it.")
        say("Choose Advanced (or Show Details), then go on to the site.")
        say(f"Certificate SHA-256: {server.fingerprint}")
        say("Anyone with the link can use this server until it stops.")
    say("Press Ctrl-C to stop.")
    if browser and sys.stdout.isatty():
        from threading import Thread

        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
