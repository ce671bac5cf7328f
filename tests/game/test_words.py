import pytest
from hypothesis import given
from hypothesis import strategies as st

from setvision.game import DECK, Card, CardError, parse_card


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("two red striped diamonds", "2 red striped diamond"),
        ("OVALS, Empty, Green, 3", "3 green open oval"),
        ("a hatched purple wave", "1 purple striped squiggle"),
        ("2x filled-blue_rectangles.", "2 purple solid diamond"),
        ("three red squiggles with stripes", "3 red striped squiggle"),
    ],
)
def test_cards_as_people_write_them(text, name):
    assert parse_card(text).name == name


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("two rde solid ovals", "unknown word 'rde'"),
        ("4 red solid ovals", "unknown word '4'"),
        ("two red ovals", "no shading"),
        ("two red green solid ovals", "two colours"),
        ("", "no number"),
    ],
)
def test_the_fault_is_named(text, complaint):
    with pytest.raises(CardError, match=complaint):
        parse_card(text)


@given(st.sampled_from(DECK), st.permutations(range(4)), st.sampled_from(" ,-_/\t"), st.booleans())
def test_any_order_case_and_separator(card, order, separator, upper):
    text = separator.join(card.name.split()[index] for index in order)
    assert parse_card(text.upper() if upper else text) == card


@given(
    st.text() | st.lists(st.sampled_from([*DECK[7].name.split(), "\x1b", "²", "2"])).map(" ".join)
)
def test_any_text_gives_a_card_or_a_printable_error(text):
    try:
        assert isinstance(parse_card(text), Card)
    except CardError as error:
        assert str(error).isprintable()
