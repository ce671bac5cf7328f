import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import click

from setvision.cli.terminal import BadInput, say


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, with HTTPS and a key.")
@click.option("--address", help="With --lan: listen on this IPv4 address only.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, lan: bool, address: str | None, no_browser: bool) -> None:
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

        if "//127." in server.link:
            say("No home network is in use, so phones cannot reach this link. See --address.")
        say("Scan this with a phone on the same network:")
        with suppress(UnicodeEncodeError):
            segno.make(server.link).terminal(compact=True, border=2)
        say("The browser will warn that the connection is not private. That is because this")
        say("certificate was made just now, by this computer, and no authority has signed it.")
        say("Choose Advanced (or Show Details), then go on to the site.")
        say(f"Certificate SHA-256: {server.fingerprint}")
        say("Anyone with the link can use this server until it stops.")
    say("Press Ctrl-C to stop.")
    if not no_browser and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
