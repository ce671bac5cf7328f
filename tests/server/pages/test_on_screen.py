from playwright.sync_api import expect

from tests.browser import DESKTOP, button, cards_in
from tests.support import sets_among


def take_a_set(page):
    cards = sets_among(cards_in(page, "#board .card"))[0]
    for name in cards:
        button(page, name).click()
    return cards


def test_finishing_a_lesson(browse, server):
    def passes(cards):
        return all(len({card.split()[word] for card in cards}) != 2 for word in (0, 2))

    def go_on(step):
        button(page, "Next").click()
        expect(page.locator("#progress")).to_have_attribute("value", str(step + 1))

    page = browse(f"{server}/learn#3")
    for step in range(3):
        go_on(step)
    for step in range(3, 7):
        rightly = step > 3
        button(page, "Yes" if passes(cards_in(page, "#drill img")) == rightly else "No").click()
        expect(page.locator("#feedback")).to_contain_text("Right" if rightly else "Not quite")
        expect(page.locator("#feedback li")).to_contain_text(["Shading: ", "Number: "])
        go_on(step)
    for step in range(7, 10):
        pair = cards_in(page, "#drill .trio img")
        wrong, *_, right = sorted(
            cards_in(page, ".choices .card"), key=lambda c: passes([*pair, c])
        )
        button(page, wrong).click()
        expect(page.locator("#feedback")).to_contain_text("✗")
        button(page, right).click()
        go_on(step)
    expect(page.locator("#prompt")).to_have_text("Stage complete")

    page.get_by_text("Play the beginner game").click()
    expect(page.locator("#board .card")).to_have_count(6)
    button(page, "No Set").click()
    expect(page.locator("#board .hinted")).to_have_count(2)
    page.goto(f"{server}/learn")
    expect(page.locator("#stages a").nth(2)).to_have_text("3✓")


def test_two_players_race(browse, server):
    host = browse(f"{server}/play", DESKTOP)
    host.fill("#name", "<i>Red</i>")
    host.select_option("#level", "beginner")
    button(host, "Start a game").click()
    expect(host.locator("#link")).to_contain_text("game=")
    guest = browse(host.locator("#link").text_content())
    guest.fill("#name", "Green")
    button(guest, "Join the game").click()
    expect(host.locator("#scores li")).to_have_text(["<i>Red</i>0", "Green0"])
    expect(guest.locator("#deals")).to_have_text("1 deal left")

    button(guest, "No Set").click()
    expect(guest.locator("#no-set")).to_be_disabled()
    taken = take_a_set(host)
    expect(guest.locator("#message")).to_contain_text("<i>Red</i> took a SET")
    expect(button(guest, taken[0])).to_have_count(0)

    guest.goto(f"{server}/learn")
    expect(host.locator("#deals")).to_have_text("0 deals left")
    take_a_set(host)
    guest.go_back()
    expect(guest.locator("#board .card")).to_have_count(3)
    take_a_set(guest)
    for page in (host, guest):
        expect(page.locator("#result")).to_contain_text("<i>Red</i> wins<i>Red</i> 2, Green 0")
        expect(page.locator("#board .card")).to_have_count(6)


def test_keyboard_play_and_remembered_preferences(browse, server):
    page = browse(f"{server}/play?practice=beginner", DESKTOP)
    page.get_by_text("Cards and keys").click()
    page.check("#keys"), page.check("#colourBlind")
    for key in "v+":
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("#board .upright")).to_have_count(6)
    expect(page.locator("#size")).to_have_value("180")
    assert "colour_blind=true" in page.locator("#board img").first.get_attribute("src")

    table = cards_in(page, "#board .card")
    keys = ["qazwsx"[table.index(name)] for name in sets_among(table)[0]]
    for key in (keys[0], keys[1], "Backspace"):
        page.keyboard.press(key)
    expect(page.locator("#board [aria-pressed=true]")).to_have_count(1)
    page.click("#board", button="right")
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#scores b")).to_have_text("1")


def test_a_game_that_is_gone(browse, server):
    expect(browse(f"{server}/play?game=old").locator("#message")).to_contain_text("expired")


def test_building_caps(browse, server):
    page = browse(f"{server}/geometry")
    for name in ("1 red solid oval", "2 red solid oval"):
        button(page, name).click()
    expect(page.locator(".blocked")).to_have_attribute("data-card", "3 red solid oval")
    page.keyboard.press("ArrowRight"), page.keyboard.press("Space")
    expect(page.locator("#report")).to_contain_text("Not a cap")
    button(page, "The 20-cap").click()
    expect(page.locator(".blocked")).to_have_count(61)
    page.select_option("#conic", index=1)
    expect(page.locator("#report")).to_contain_text("36 blocked, 36 free")
