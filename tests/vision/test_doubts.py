"""A table whose only SETs run through one card, and the ways in which that card can be missed."""

import cv2
import numpy as np
import pytest

import setvision
from datasets.staged import Stage
from setvision.game import DECK, third
from setvision.vision import joint, quads
from tests.support import SAMPLE, SAMPLE_CARDS, SETLESS, named, names


def with_key_card(place):
    cards = SETLESS[:11]
    cards.insert(place, third(cards[place % 11], cards[(place + 4) % 11]))
    return cards


def kinds(reading):
    return {doubt.kind for doubt in reading.doubts}


def test_a_clear_setless_table_is_upheld(setless_photo):
    reading = setvision.read(setless_photo)
    assert (reading.verdict, reading.doubts, names(reading)) == ("no_set", (), named(SETLESS))


def test_an_empty_table_and_a_gap_are_ordinary(stage):
    assert setvision.read(stage.photo([])).verdict == "no_cards"
    assert setvision.read(stage.photo([*SETLESS[:4], None, *SETLESS[5:]])).verdict == "no_set"


def test_corners_are_the_cards_own_and_cards_come_in_reading_order(stage):
    reading = setvision.read(stage.photo(SAMPLE_CARDS))
    order = [column * 3 + row for row in range(3) for column in range(4)]
    assert [seen.card for seen in reading.cards] == [SAMPLE_CARDS[place] for place in order]
    for seen, place in zip(reading.cards, order):
        assert quads.overlap(np.array(seen.corners), stage.corners(place)) > 0.88


@pytest.mark.parametrize("showing", [0.35, 0.5, 0.7])
@pytest.mark.parametrize("key", range(3))
def test_a_card_half_out_of_frame(key, showing):
    stage = Stage(15)
    photo = stage.photo([*SETLESS, None, third(SETLESS[key], SETLESS[5])])
    x = stage.corners(13)[:, 0]
    reading = setvision.read(photo[:, : int(x.min() + showing * np.ptp(x))])
    assert reading.verdict != "no_set" and "cut" in kinds(reading)


@pytest.mark.parametrize("place", range(12))
def test_a_card_under_a_hand(stage, place):
    hand = ((place // 3 - 1.5) * 0.82, (place % 3 - 1) * 1.16)
    assert setvision.read(stage.photo(with_key_card(place), hand=hand)).verdict != "no_set"


@pytest.mark.parametrize("wash", [0.6, 0.85, 1])
@pytest.mark.parametrize("place", [0, 4, 8, 10])
def test_a_card_washed_out(stage, place, wash):
    photo = stage.photo(with_key_card(place))
    glared = cv2.fillConvexPoly(photo.copy(), np.int32(stage.corners(place)), (255, 255, 255))
    assert setvision.read(cv2.addWeighted(glared, wash, photo, 1 - wash, 0)).verdict != "no_set"


def test_empty_boxes_ruled_on_a_white_mat_are_no_cards(stage):
    mat, photo = np.full((960, 1280, 3), 205, np.uint8), stage.photo(SETLESS[:9])
    for place in range(12):
        corners = stage.corners(place)
        if place < 9:
            cv2.copyTo(photo, cv2.fillConvexPoly(mat[..., 0] * 0, np.int32(corners), 1), mat)
        cv2.polylines(mat, [np.int32(corners)], True, (150, 150, 150), 2, cv2.LINE_AA)
    assert setvision.read(mat).verdict == "no_set"


POOR = {
    "dark": lambda photo: photo // 12,
    "blurred": lambda photo: cv2.GaussianBlur(photo, (0, 0), 9),
    "small": lambda photo: cv2.resize(photo, (160, 120), interpolation=cv2.INTER_AREA),
    "colourless": lambda photo: cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY),
}


@pytest.mark.parametrize("kind", POOR)
def test_a_poor_photo_never_upholds_a_call(stage, kind):
    reading = setvision.read(POOR[kind](stage.photo(SETLESS)))
    assert reading.verdict == "unsure" and kind in kinds(reading)


def test_a_grey_photo_never_shows_a_set_either():
    assert setvision.read(cv2.imread(str(SAMPLE), cv2.IMREAD_GRAYSCALE)).verdict == "unsure"


def test_the_same_card_twice(stage):
    reading = setvision.read(stage.photo([*SETLESS[:11], SETLESS[0]]))
    assert reading.verdict == "unsure"
    assert [doubt.card for doubt in reading.doubts if doubt.kind == "duplicate"] == [0, 11]


def test_small_cards_in_a_large_photo_and_one_that_fills_it(stage):
    small = cv2.resize(stage.photo(SAMPLE_CARDS), (480, 360), interpolation=cv2.INTER_AREA)
    wide = cv2.copyMakeBorder(small, 900, 900, 1200, 1200, cv2.BORDER_CONSTANT, value=(36, 64, 99))
    assert names(setvision.read(wide)) == named(SAMPLE_CARDS)
    x, y, width, height = cv2.boundingRect(np.int32(stage.corners(4)))
    close = stage.photo(SAMPLE_CARDS)[y - 6 : y + height + 6, x - 6 : x + width + 6]
    assert names(setvision.read(cv2.resize(close, None, fx=5, fy=5))) == [SAMPLE_CARDS[4].name]


def test_a_clear_card_claims_its_name_from_an_unclear_one():
    clear = np.log([[0.9998, 0.0001, 0.0001]] * 4)
    torn = np.vstack([clear[:3], np.log([0.6, 0.39, 0.01])])
    first, second = joint.posteriors(np.array([clear, torn]))
    assert (joint.plausible(first, 0.9), joint.plausible(second, 0.9)) == ([DECK[0]], [DECK[1]])


def test_overlap_of_outlines_that_all_but_coincide():
    a = [
        164.684494,
        361.405273,
        177.470795,
        216.702194,
        269.342224,
        217.442413,
        260.162292,
        360.834045,
    ]
    b = [
        164.684509,
        361.405273,
        177.470810,
        216.702209,
        269.342224,
        217.442429,
        260.162292,
        360.834045,
    ]
    assert quads.overlap(*np.float32([a, b]).reshape(2, 4, 2)) > 0.999
    square = quads.frame(2, 2)
    assert [quads.shared_area(square, square[::-1] + shift) for shift in (1, 3)] == [1, 0]


def test_a_quad_survives_encoding_whichever_corner_is_first():
    quad = np.float32([[10, 12], [90, 20], [99, 75], [4, 60]])
    for order in ([0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2]):
        decoded = quads.decode(quad.mean(0)[None], quads.encode(quad[order])[None])[0]
        assert decoded == pytest.approx(quad, abs=0.01)
