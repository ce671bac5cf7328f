from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import click

from setvision.cli import paths, terminal
from setvision.cli.recording import Recording
from setvision.cli.terminal import BadInput, json_flag
from setvision.live import Frame, SourceError, Tracker, View, frames
from setvision.live.sources import label


def views(source: str) -> Iterator[tuple[Frame, View]]:
    """Each frame of a source, and the steady table at that frame."""

    tracker = Tracker()
    try:
        with closing(frames(source)) as stream:
            for frame in stream:
                yield frame, tracker.update(frame.pixels, frame.time)
    except SourceError as error:
        raise BadInput(str(error)) from None


@click.command()
@click.argument("source", default="0")
@json_flag
@click.option("--out", type=Path, metavar="FILE", help="Write a highlighted video.")
def watch(source: str, as_json: bool, out: Path | None) -> None:
    """Follow a table on video, and print it whenever it changes. Ctrl-C stops.

    SOURCE is a camera index (by default 0), a video file or a stream URL.
    """

    if out:
        paths.protect([source], [out])
    with closing(Recording(out)) as recording, suppress(KeyboardInterrupt):
        for frame, view in views(source):
            recording.add(frame, view.reading)
            if view.changed and as_json:
                reading = replace(view.reading, file=label(source)).to_dict()
                terminal.say_json(reading | {"time": round(frame.time, 2), "ids": view.ids})
            elif view.changed:
                terminal.say_reading(view.reading, f"{frame.time:.1f} s")
