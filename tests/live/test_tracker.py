import threading

import numpy as np
import pytest

from datasets.staged import Stage
from setvision.game import DECK, third
from setvision.live import SourceError, Tracker, frames, sources
from tests.support import SAMPLE_CARDS, SETLESS, named, names

STAGE = Stage(size=(800, 600))
STILL = STAGE.photo(SAMPLE_CARDS)
NEW = next(card for card in DECK if card not in SAMPLE_CARDS)


def follow(pictures, tracker=None):
    """The views of these pictures at 15 a second, after a second of the still table."""
    tracker = tracker or Tracker()
    views = [tracker.update(p, n / 15) for n, p in enumerate([STILL] * 15 + list(pictures))]
    assert names(views[14].reading) == named(SAMPLE_CARDS)
    return views[14:]


def test_a_passing_or_resting_hand_changes_nothing():
    passing = [STAGE.photo(SAMPLE_CARDS, hand=(x, 0)) for x in np.linspace(-3, 0.4, 20)]
    views = follow(passing + passing[-1:] * 25 + [STILL] * 15)
    assert {view.ids for view in views} == {views[0].ids}
    assert not any(view.changed for view in views[1:])


def test_a_shaking_camera_changes_nothing_but_the_corners():
    shifts = [(40 * np.sin(n / 3), 20 * np.sin(n / 2)) for n in range(30)]
    views = follow(STAGE.photo(SAMPLE_CARDS, shift=shift) for shift in shifts)
    assert {view.ids for view in views} == {views[0].ids}
    for view, shift in zip(views[1:], shifts):
        centre = np.mean(view.reading.cards[0].corners, 0)
        assert centre == pytest.approx(STAGE.corners(0).mean(0) + shift, abs=8)


@pytest.mark.parametrize(
    "table",
    [[NEW, *SAMPLE_CARDS[1:]], [None, *SAMPLE_CARDS[1:]], SETLESS],
    ids=["swapped", "removed", "all new"],
)
def test_a_real_change_is_reported_within_a_second(table):
    reported = [view for view in follow([STAGE.photo(table)] * 15)[1:] if view.changed]
    assert [names(view.reading) for view in reported] == [named(table)]


def test_no_set_is_never_said_while_a_card_that_makes_one_arrives():
    tracker = Tracker()
    before, after = (
        STAGE.photo([*SETLESS[:11], last]) for last in (SETLESS[11], third(*SETLESS[:2]))
    )
    verdicts = [
        tracker.update(p, n / 10).reading.verdict
        for n, p in enumerate([before] * 15 + [after] * 10)
    ]
    assert (verdicts[14], verdicts[-1]) == ("no_set", "set") and "no_set" not in verdicts[15:]


def test_a_new_card_laid_half_over_the_old_ones_place():
    aside = STAGE.photo([NEW], shift=(-60, 0))
    picture = STAGE.photo([None, *SAMPLE_CARDS[1:]])
    x, y = np.int32(STAGE.corners(0).max(0))
    picture[: y + 3, : x - 50] = aside[: y + 3, : x - 50]
    assert names(follow([picture] * 15)[-1].reading) == named([NEW, *SAMPLE_CARDS[1:]])


def test_cards_moved_about_keep_their_identity():
    first, *_, last = follow([STAGE.photo(SAMPLE_CARDS[::-1])] * 10)
    assert last.ids == first.ids[::-1]


def test_a_still_table_is_looked_at_rarely():
    tracker = Tracker()
    follow([STILL] * 150, tracker)
    assert tracker.looks < 25


def test_no_card_changes_its_name_in_a_real_pan(shared):
    tracker, called = Tracker(), {}
    for frame in frames(str(shared / "bench/video/panning.mp4")):
        view = tracker.update(frame.pixels, frame.time)
        for number, seen in zip(view.ids, view.reading.cards):
            assert called.setdefault(number, seen.name) == seen.name
    assert {f"{n} red open squiggle" for n in (1, 2, 3)} <= set(called.values())


def test_a_slow_reader_gets_the_newest_frame_and_hears_of_the_end():
    class Camera:
        numbers = iter(range(50))
        may_go_on, released = threading.Event(), threading.Event()

        def read(self):
            number = next(self.numbers, None)
            if number == 1:
                self.may_go_on.wait()
            return number is not None, number

        def release(self):
            self.released.set()

    stream = sources.newest(Camera(), "camera 0")
    assert next(stream).pixels == 0
    Camera.may_go_on.set(), Camera.released.wait()
    assert next(stream).pixels == 49
    with pytest.raises(SourceError, match=r"camera 0.*stopped"):
        next(stream)


def test_a_streams_password_is_never_shown():
    assert sources.label("rtsp://me:secret@127.0.0.1/a") == "rtsp://127.0.0.1/a"
