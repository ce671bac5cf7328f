from xml.etree import ElementTree

import pytest

from tests.support import assert_refused, json_lines, run, sets_among

PAIR = ("one red filled oval", "2 Red Empty Ovals")


def test_check():
    assert run("check", *PAIR, "3 hatched red ovals").returncode == 0
    done = run("check", *PAIR, "3 hatched green ovals")
    assert done.returncode == 1 and "two are red and one is green" in done.stdout
    assert_refused(run("check", *PAIR, "3 tartan red ovals"), "'tartan'")
    assert_refused(run("check", *PAIR, PAIR[0]), "twice")
    assert_refused(run("check", *PAIR), "three cards")


def test_help_and_usage_errors():
    assert "referee" in run("--help").stdout and "simulate" in run("geometry", "--help").stdout
    assert_refused(run("slove"), "slove")
    assert_refused(run("verify", "a.jpg", "--expect", "many"), "--expect", "many")


def test_geometry_as_json():
    [cap] = json_lines(run("geometry", "cap", "--json"))
    assert len(cap["cards"]) == 20 and not sets_among(cap["cards"]) and cap["complete"]
    [nines] = json_lines(run("geometry", "nines", "--json"))
    assert [len(nine) for nine in nines["collections"]] == [9] * 9
    [odds] = json_lines(run("geometry", "simulate", "--games", 200, "--seed", 1, "--json"))
    assert sum(odds["leftovers"].values()) == pytest.approx(1) and odds["leftovers"]["6"] > 0.3
    assert len(json_lines(run("geometry", "lines", PAIR[0], "--json"))[0]["collections"]) == 40


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["cap"], "complete cap of 20"),
        (["cap", *PAIR], "78 cards extends"),
        (["lines", *PAIR, "--plane"], "AG(2,9): 1"),
        (["point", "1 green open squiggle"], "(-α, 1+α)"),
        (["nines"], "δ = -1-α"),
        (["unitals"], "F_2 (27)"),
        (["conics", "--interior"], "10 tangents and 31 cards inside"),
        (["leftover", "--size", 9], "SET 24"),
        (["leftover", *PAIR], "No game ends"),
        (["simulate", "--games", 20], "Cards left over"),
    ],
)
def test_geometry_as_text_and_svg(tmp_path, arguments, words):
    assert words in run("geometry", *arguments, "--svg", tmp_path / "a.svg").stdout
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
