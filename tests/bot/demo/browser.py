"""Uses `keno-bot demo` in Chromium, on a phone's screen and on a desktop's. It fails if the page freezes.

    python -m tests.bot.demo.browser [--actions 1000] [--screen phone]
    python -m tests.bot.demo.browser --screenshots FOLDER [--day | --night]

It needs `pip install playwright`, and `chromium` on the PATH.
"""

import argparse
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from bot.demo.app import SETTINGS
from tests.bot.demo.tab import EXAMPLE

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 900}},
}
FROZEN_AFTER = 30  # seconds without an answer
DAYS, MOST_NIGHTS = 4, 12  # that are played for screenshots
LINES = (
    "/keno bet amount:1 numbers:quick",
    "/keno bet amount:1",
    "/keno live amount:1 numbers:quick",
    "/keno top",
    "/keno history",
    "/keno odds",
    "/keno balance",
    "/keno help",
)
BOX, SEND = "#channel-composer-input", "#send-message"
STATUS = """() => {
  const { lastAction, pendingAction, awaitingRevision, transport, authorized } = window.simcordPreview ?? {};
  const idle = authorized && !pendingAction && !awaitingRevision && !transport.uncertainRequestId;
  return { idle, receipt: lastAction };
}"""


class Visitor:
    def __init__(self, page, *, by_touch):
        self.page, self._by_touch = page, by_touch

    def tap(self, target):
        (target.tap if self._by_touch else target.click)(timeout=5000)

    def wait_until_idle(self, *, after=None):
        """Returns the latest receipt, which has to be a later one than `after`."""
        deadline = time.monotonic() + FROZEN_AFTER
        while time.monotonic() < deadline:
            status = self.page.evaluate(STATUS)
            receipt = status.get("receipt") or {"requestId": None}
            if status.get("idle") and (not after or receipt["requestId"] != after["requestId"]):
                return receipt
            self.page.wait_for_timeout(20)
        raise AssertionError(f"The page froze: {status}")

    def act(self, action):
        before = self.wait_until_idle()
        action()
        return self.wait_until_idle(after=before)

    def type(self, line):
        self.page.fill(BOX, line)
        return self.act(lambda: self.tap(self.page.locator(SEND)))

    def press(self, label):
        button = self.page.get_by_role("button", name=label, exact=True).last
        button.wait_for()
        return self.act(lambda: self.tap(button))

    def close_any_form(self):
        if self.page.locator(".modal-dialog").count():
            self.tap(self.page.locator(".modal-actions button").first)


@contextmanager
def visit(screen):
    command = [sys.executable, "-c", "from bot.cli.app import app; app(['demo', '--no-browser'])"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            url = next(line.strip() for line in demo.stdout if "http://" in line)
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            )
            page, errors = browser.new_page(**SCREENS[screen]), []
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            visitor = Visitor(page, by_touch=screen == "phone")
            visitor.wait_until_idle()
            yield visitor
            assert not errors, errors
        finally:
            demo.terminate()


def check_welcome(visitor):
    for whole in (".channel-message", "#channel-topic"):
        expect(visitor.page.locator(whole)).to_be_in_viewport(ratio=1)
    assert visitor.page.locator("#channel-topic").evaluate("topic => topic.scrollWidth <= topic.clientWidth")
    expect(visitor.page.locator(BOX)).to_have_attribute("placeholder", EXAMPLE)


def check_day_ends(visitor):
    visitor.press("Claim daily money")
    expect(visitor.page.get_by_text("has played 1 day")).to_be_in_viewport(timeout=FROZEN_AFTER * 1000)


def check_set_up(visitor):
    """Every kind of field in the form can be filled in, and the form sent."""
    page, form = visitor.page, visitor.page.locator(".modal-dialog")
    visitor.press("Set up")
    form.get_by_label("Time zone").fill("Europe/Berlin")
    channels, languages = form.locator(".select-trigger").all()
    visitor.act(lambda: visitor.tap(channels))  # which asks for its options
    visitor.tap(page.locator(".is-open .select-option", has_text="practice"))
    visitor.tap(languages)
    visitor.tap(page.locator(".is-open .select-option", has_text="English"))
    send = page.locator(".modal-actions button").last
    expect(send).to_be_in_viewport(ratio=1)
    visitor.act(lambda: visitor.tap(send))
    for saved in ("Keno is set up", "Berlin", "practice", "English", "Start a night here now"):
        expect(page.locator(".channel-message").last).to_contain_text(saved)


def check_typing_is_noticed(visitor):
    with visitor.page.expect_response("**/busy") as noticed:
        visitor.page.press(BOX, "Shift")
    assert noticed.value.ok


def check_enter(visitor):
    """Enter sends a command as soon as it is whole, however it was put together."""
    page = visitor.page

    def enter_sends(name):
        receipt = visitor.wait_until_idle()
        page.keyboard.press("Enter")
        assert visitor.wait_until_idle(after=receipt)["command"]["invocation"] == name
        expect(page.locator(BOX)).to_have_value("")

    def start(line, *keys):
        page.fill(BOX, line)
        expect(page.locator(".command-entry").first).to_be_visible()
        for key in keys:
            page.keyboard.press(key)

    for name in ("keno stats", "keno top", "keno balance"):
        start(f"/{name}")
        enter_sends(name)
    start("/keno stat", "Enter")
    enter_sends("keno stats")
    start("/keno bet", "Enter", "1")
    page.wait_for_timeout(1000)  # for its suggestions
    enter_sends("keno bet")
    for name in ("keno stats", "keno top"):  # whose first options are a member and a choice
        start(f"/{name}", "Tab", "ArrowDown", "ArrowUp", "Enter")
        page.wait_for_timeout(1000)
        page.keyboard.press("Enter")
        expect(page.locator(".command-pill")).to_have_count(1)
        enter_sends(name)
    start("/keno top")
    for target in (".command-entry", ".command-suggestion", ".command-suggestion"):
        visitor.tap(page.locator(target).first)
    enter_sends("keno top")


def check_earlier_messages(visitor):
    """A bet that is typed among the earlier messages is shown."""
    page = visitor.page
    while not page.locator("#history-older").is_visible():
        visitor.type("hello")
    visitor.act(lambda: visitor.tap(page.locator("#history-older")))
    page.locator("#channel-timeline").hover()
    page.mouse.wheel(0, -2000)
    (result,) = visitor.type("/keno bet amount:1 numbers:7")["outcomes"]
    expect(
        page.locator(f'[data-message-id="{result["messageId"]}"] .component-button').last
    ).to_be_in_viewport()


def check_countdown(visitor):
    """It is true though a day has ended, which left the browser's clock behind the demo's."""
    visitor.type("/keno live amount:1 numbers:7")
    countdown = visitor.page.locator("time.discord-timestamp", has_text=re.compile(r"in \d+ seconds")).first
    ends_at = time.time() + SETTINGS.lobby_seconds
    for _ in range(2):
        visitor.page.wait_for_timeout(4000)
        shown = int(re.search(r"\d+", countdown.inner_text())[0])
        assert abs(shown - (ends_at - time.time())) < 3, f"The countdown says {shown} seconds"


def check_send_arrow(visitor):
    """It can be tapped, without scrolling, in every box of every command. Returns how many were tried."""
    page, boxes = visitor.page, 0
    page.fill(BOX, "/")
    expect(page.locator(".command-entry").first).to_be_visible()
    for name in page.locator(".command-entry-title strong").all_inner_texts():
        page.fill(BOX, name)
        visitor.tap(page.locator(".command-entry", has=page.get_by_text(name, exact=True)))
        while page.locator(".command-ghost").count():
            visitor.tap(page.locator(".command-ghost"))
            visitor.tap(page.locator(".command-suggestion").first)
        for box in [*page.locator(".command-option-input").all(), page.locator(".command-chip")]:
            box.focus()
            expect(page.locator(SEND), f"The send arrow of {name}").to_be_in_viewport(ratio=1)
            boxes += 1
        visitor.tap(page.locator(".command-context-close"))
    page.fill(BOX, "/keno bet")
    visitor.tap(page.locator(".command-entry").first)
    page.locator(".command-option-input").fill("1")
    page.wait_for_timeout(1000)  # for its suggestions
    assert visitor.act(lambda: visitor.tap(page.locator(SEND)))["command"]["invocation"] == "keno bet"
    return boxes


def quick_action(visitor, random):
    """Returns what was done, and its receipt."""
    page = visitor.page
    visitor.close_any_form()
    last = page.locator(
        f'[data-message-id="{page.locator(".channel-message").last.get_attribute("data-message-id")}"]'
    )
    buttons, menus = last.locator("button.component-button:enabled"), last.locator(".select-trigger")
    chance = random.random()
    if chance < 0.15 and (count := menus.count()):
        visitor.tap(menus.nth(random.randrange(count)))

        def choose():
            visitor.tap(page.locator('.is-open .select-option[aria-selected="false"]').first)
            if page.locator(".is-open .select-apply").count():
                visitor.tap(page.locator(".is-open .select-apply"))

        return "menu", visitor.act(choose)
    if chance < 0.7 and (count := buttons.count()):
        return "button", visitor.act(lambda: visitor.tap(buttons.nth(random.randrange(count))))
    return "line", visitor.type(random.choice(LINES))


def check_quick_actions(visitor, wanted):
    random, done, missed = Random(1), Counter(), Counter()
    while done.total() < wanted:
        try:
            kind, receipt = quick_action(visitor, random)
        except PlaywrightTimeout:  # a lobby can close between the choice of its button and the tap
            missed["gone before the tap"] += 1
            visitor.page.keyboard.press("Escape")
        else:
            if receipt["settlement"] == "settled":
                done[kind] += 1
            else:
                causes = [diagnostic["code"] for diagnostic in receipt["diagnostics"]]
                assert (kind, causes) == ("button", ["validation-failed"]), f"An action was lost: {receipt}"
                missed["gone before the answer"] += 1
        assert missed.total() <= 2 + wanted // 100, f"Too many taps missed: {dict(missed)}"
    return done, missed


def take_screenshots(visitor, folder, screen):
    page, opened_at = visitor.page, time.monotonic()

    def shoot(name):
        page.wait_for_timeout(700)  # for pictures
        page.screenshot(path=folder / f"{screen}-{name}.png")

    for name, second in {"welcome": 0, "lobby": 44, "draw": 63, "draw-result": 76}.items():
        page.wait_for_timeout(max(0, opened_at + second - time.monotonic()) * 1000)
        shoot(name)
    for name, line in {"round": EXAMPLE, "ticket": "/keno bet amount:5", "top": "/keno top"}.items():
        visitor.type(line)
        shoot(name)
    page.fill(BOX, "/keno pick")
    for target in (".command-entry", ".command-ghost", ".command-suggestion"):
        visitor.tap(page.locator(target).first)
    shoot("command")


def shoot_message(message, path):
    message.wait_for(timeout=120_000)
    message.page.wait_for_timeout(1500)  # for pictures
    message.screenshot(path=path)


def play_days(visitor, folder, screen):
    """Claims from the welcome, and then from each day's post."""
    page = visitor.page
    for day in range(1, DAYS + 1):
        visitor.press("Claim daily money")
        expect(page.locator(".channel-message").last).to_contain_text("midnight")
        page.screenshot(path=folder / f"{screen}-day-{day}-claim.png")
        post = page.locator(".channel-message", has_text=f"has played {day} day")
        shoot_message(post, folder / f"{screen}-day-{day}-post.png")
        page.screenshot(path=folder / f"{screen}-day-{day}-end.png")


def play_nights(visitor, folder, screen):
    """Plays until a night has a close finish. Each night's pictures replace those of the one before."""
    page = visitor.page
    headings = {"lobby": "The most points win", "standings": "Draw 1 of 3", "podium": "The night's podium"}
    for night in range(MOST_NIGHTS):
        start = visitor.type("/keno-admin night start:now draws:3")["outcomes"][0]["messageId"]
        messages = f'[data-message-id="{start}"] ~ .channel-message'  # of this night
        page.locator(messages, has_text=headings["lobby"]).wait_for()
        visitor.press("Join free")
        page.wait_for_timeout(14_000)  # for the others to join
        for name, heading in headings.items():
            message = page.locator(messages, has_text=heading).last
            shoot_message(message, folder / f"{screen}-night-{name}.png")
        points = [int(total) for total in re.findall(r"· (\d+)", message.inner_text())]
        print(f"{screen}: night {night + 1} ended {points}", flush=True)
        if len(points) >= 5 and points[0] > points[1] >= 0.9 * points[0]:
            return
    raise AssertionError("No night had a close finish")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--actions", type=int, default=1000, help="how many, on each screen")
    parser.add_argument("--screen", choices=SCREENS, help="only this one")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="take these, and check nothing")
    parser.add_argument("--day", dest="take", action="store_const", const=play_days, help="of daily draws")
    parser.add_argument("--night", dest="take", action="store_const", const=play_nights, help="of a night")
    options = parser.parse_args()
    for screen in [options.screen] if options.screen else SCREENS:
        with visit(screen) as visitor:
            if options.screenshots:
                (options.take or take_screenshots)(visitor, options.screenshots, screen)
                continue
            check_welcome(visitor)
            check_day_ends(visitor)
            check_set_up(visitor)
            check_typing_is_noticed(visitor)
            check_enter(visitor)
            check_earlier_messages(visitor)
            check_countdown(visitor)
            print(f"{screen}: the send arrow is in reach in {check_send_arrow(visitor)} boxes", flush=True)
            started = time.monotonic()
            done, missed = check_quick_actions(visitor, options.actions)
            seconds = time.monotonic() - started
            print(f"{screen}: no freeze in {done.total()} actions, {seconds:.0f} s: {dict(done | missed)}")


if __name__ == "__main__":
    main()
