"""A phone of 390 × 720: Chromium, showing one message at a time as SimCord draws it."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

WIDTH, HEIGHT = 390, 720
_OFFLINE = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_IS_DRAWN = """() => window.simcordPreview?.ready && [...document.images].every(image => image.complete)"""


class PhoneScreen:
    def __init__(self, hall, page):
        self._hall, self._page, self.heights = hall, page, {}

    async def look(self, name, message, viewer=None):
        """Measures the message, with its author's line. KENO_SCREENSHOTS names a folder for its picture."""
        hall, page = self._hall, self._page
        async with hall.env.preview(hall.channel, viewers=[viewer or hall.one], layout="channel") as preview:
            await preview.show(message)
            await page.goto(preview.url)
            await page.wait_for_function(_IS_DRAWN)
            shown = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            self.heights[name] = round((await shown.bounding_box())["height"])
            if folder := os.environ.get("KENO_SCREENSHOTS"):
                await shown.screenshot(path=Path(folder) / f"{hall.locale} {name}.png")
            await page.goto("about:blank")
        return message

    @property
    def too_tall(self):
        return {name: height for name, height in self.heights.items() if height > HEIGHT}


@asynccontextmanager
async def open_phone(hall):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)
        # The page is taller than the phone, so that a picture of a message has all of it.
        yield PhoneScreen(hall, await browser.new_page(viewport={"width": WIDTH, "height": 2 * HEIGHT}))
        await browser.close()
