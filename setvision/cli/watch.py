from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from setvision.cli import paths, terminal
from setvision.cli.terminal import BadInput, JsonFlag

if TYPE_CHECKING:
    from setvision.live import Frame, View


def views(source: str) -> Iterator[tuple["Frame", "View"]]:
    """Each frame of a source, and the steady table at that frame."""
    from setvision.live import SourceError, Tracker, frames

    tracker = Tracker()
    try:
        with closing(frames(source)) as stream:
            for frame in stream:
                yield frame, tracker.update(frame.pixels, frame.time)
    except SourceError as error:
        raise BadInput(str(error)) from None


def watch(
    source: Annotated[str, typer.Argument(help="A camera index, video file or stream URL.")] = "0",
    as_json: JsonFlag = False,
    out: Annotated[Path | None, typer.Option(help="Write a highlighted video here.")] = None,
) -> None:
    """Follow a table on video, and print it whenever it changes. Ctrl-C stops."""
    from setvision.cli.recording import Recording
    from setvision.live.sources import label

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
