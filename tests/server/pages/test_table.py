import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from setvision.game import parse_card, third
from tests.browser import DESKTOP, PHONE, button, chromium
from tests.support import SAMPLE, SAMPLE_CARDS, SETLESS, jpeg, serving, sets_among


def upload(page, path, cards=12):
    with page.expect_response("**/api/preview"):
        page.set_input_files("#choose-file", path)
    expect(page.locator("#count")).to_have_text(f"{cards} cards")


def say_card(page, name):
    for word in name.split():
        page.click(f"#choose-{word}")
    page.click("#editor-save")


def test_a_real_photo_a_call_and_a_correction(browse, server, shared):
    labels = json.loads((shared / "bench/game/labels.json").read_text())[10]
    page = browse(server)
    upload(page, shared / "bench/game" / labels["file"])
    button(page, "No Set?").click()
    expect(page.locator("#status")).to_contain_text("Upheld")

    first, second, other = (label["card"] for label in labels["cards"][:3])
    key = third(parse_card(first), parse_card(second))
    button(page, other).click()
    say_card(page, key.name)
    expect(page.locator("#status")).to_contain_text("Overruled")
    expect(page.locator("#marks .lit")).to_have_count(0)

    button(page, key.name).press("Enter")
    button(page, "Not a card").click()
    expect(page.locator("#status")).to_contain_text("Found 11 cards")
    button(page, "Add a missed card").click()
    say_card(page, other)
    expect(page.locator("#status")).to_contain_text("Upheld")

    page.click("#as-cap")
    expect(page.locator("#report")).to_contain_text("cap of 12 cards")


def test_nothing_is_spoilt_until_asked(browse, server):
    page = browse(server, DESKTOP)
    page.click("#sample")
    expect(page.locator("#marks g")).to_have_count(12)
    expect(page.locator("#status")).to_be_hidden()
    for text, lit in (("There is a SET", 0), ("2 SETs", 0), ("One card", 1), ("Two cards", 2)):
        page.click("#hint")
        expect(page.locator("#status")).to_contain_text(text)
        expect(page.locator("#marks .lit")).to_have_count(lit)
    button(page, "Show all").click()
    expect(page.locator("#marks .lit")).to_have_count(5)
    button(page, "Next SET").click()
    expect(page.locator("#marks .lit text")).to_have_text(["A"] * 3)

    button(page, "Try three cards").click()
    for cards, text in ((sets_among(SAMPLE_CARDS)[0], "A SET!"), (SAMPLE_CARDS[9:], "✗ ")):
        for card in cards:
            button(page, card.name).click()
        expect(page.locator("#status")).to_contain_text(text)


def test_a_doubtful_card_is_ringed(browse, server, stage, tmp_path):
    (tmp_path / "twice.jpg").write_bytes(jpeg(stage.photo([*SETLESS[:11], SETLESS[0]])))
    page = browse(server)
    upload(page, tmp_path / "twice.jpg")
    button(page, "No Set?").click()
    expect(page.locator("#status")).to_contain_text("Check this card")
    expect(page.locator("#marks .ringed")).to_have_count(1)
    button(page, "Check it").click()
    say_card(page, SETLESS[11].name)
    expect(page.locator("#status")).to_contain_text("Upheld")


@pytest.mark.parametrize(
    "event",
    ["DragEvent('drop', {dataTransfer})", "ClipboardEvent('paste', {clipboardData: dataTransfer})"],
)
def test_dropping_and_pasting(browse, server, event):
    page = browse(server)
    page.evaluate(
        """async () => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([await (await fetch("/sample.jpg")).blob()], "a.jpg"));
          dispatchEvent(new EVENT);
        }""".replace("EVENT", event)
    )
    expect(page.locator("#count")).to_have_text("12 cards")


def test_video_through_the_camera(server, stage, tmp_path):
    sweep = [stage.photo(SETLESS, hand=(x / 3, 0)) for x in range(-9, 10)]
    clip = tmp_path / "table.mjpeg"
    clip.write_bytes(jpeg(stage.photo(SETLESS)) * 120 + b"".join(map(jpeg, sweep)))
    fake = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={clip}")
    with chromium("--use-fake-ui-for-media-stream", *fake) as browse:
        page = browse(server)
        page.click("summary")
        button(page, "Start the camera").click()
        for card in SETLESS:
            expect(button(page, card.name)).to_be_visible()
        expect(page.locator("#deck")).to_contain_text("12 cards seen")
        button(page, "No Set?").click()
        expect(page.locator("#status")).to_contain_text("Upheld")
        button(page, "Go live").click()
        expect(button(page, "Freeze")).to_be_visible()
        expect(page.locator("#events li")).to_have_count(1)


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--use-fake-device-for-media-stream", "--deny-permission-prompts"], "Camera refused"),
        (["--use-fake-device-for-media-stream=device-count=0"], "No camera found"),
    ],
)
def test_camera_trouble(server, flags, text):
    with chromium(*flags) as browse:
        page = browse(server)
        button(page, "Start the camera").click()
        expect(page.locator("#status")).to_contain_text(text)


def test_a_phone_without_live_video_can_still_take_a_photo(browse):
    with serving("--lan", "--address", "127.0.0.1") as (link, _):
        page = browse(link, before="delete Navigator.prototype.mediaDevices")
        button(page, "Start the camera").click()
        expect(page.locator("#status")).to_contain_text("No live video")
        with page.expect_file_chooser() as chooser:
            button(page, "Take photo").click()
        chooser.value.set_files(SAMPLE)
        expect(page.locator("#count")).to_have_text("12 cards")


def test_no_cards_a_bad_file_and_a_server_that_goes_and_returns(browse, stage, tmp_path):
    (tmp_path / "bare.jpg").write_bytes(jpeg(stage.photo([])))
    with serving() as (link, _):
        page = browse(link)
        page.set_input_files("#choose-file", __file__)
        expect(page.locator("#status")).to_contain_text("text file")
        upload(page, tmp_path / "bare.jpg", 0)
        expect(page.locator("#status")).to_contain_text("No cards in view")
    button(page, "No Set?").click()
    expect(page.locator("#offline")).to_be_visible()
    with serving(port=urlsplit(link).port):
        expect(page.locator("#offline")).to_be_hidden()


def test_refereeing_photos_with_undo_and_a_reload(browse, server, stage, tmp_path):
    taken = [*SETLESS[:2], third(*SETLESS[:2])]
    (tmp_path / "before.jpg").write_bytes(jpeg(stage.photo([*taken, *SETLESS[2:11]])))
    (tmp_path / "after.jpg").write_bytes(jpeg(stage.photo([None] * 3 + SETLESS[2:11])))
    page, player = browse(server), "<b>Red</b>"
    page.click("summary")
    page.fill("#player-name", player)
    page.press("#player-name", "Enter")
    upload(page, tmp_path / "before.jpg")
    upload(page, tmp_path / "after.jpg", 9)
    button(page, player).click()
    expect(page.locator("#players b")).to_have_text("1")
    expect(page.locator("#events")).not_to_contain_text("No SET")
    page.check("#announce")
    expect(page.locator("#events")).to_contain_text("No SET")
    button(page, f"{player} calls No Set").click()
    expect(page.locator("#players b")).to_have_text("2")
    page.reload()
    expect(page.locator("#players li")).to_contain_text(f"{player}2")
    button(page, "Undo").click()
    expect(page.locator("#players b")).to_have_text("1")


def test_a_journal_stored_in_format_1_opens(browse, server):
    look = {"kind": "look", "cards": [card.name for card in SETLESS], "sure": True, "live": False}
    journal = [look, {"kind": "call", "player": "Red"}]
    stored = {"format": 1, "players": ["Red"], "journal": journal, "announce": False, "open": True}
    page = browse(
        server, before=f"localStorage['setvision.referee'] = {json.dumps(json.dumps(stored))}"
    )
    expect(page.locator("#players b")).to_have_text("1")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_pages_fit_the_screen_and_load_only_from_the_server(browse, server, viewport):
    page = browse(server, viewport)
    for path in ("/", "/learn", "/play", "/geometry"):
        page.goto(server + path, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        loaded = page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
        assert loaded and all(url.startswith(server) for url in loaded)
