"""Real Chromium. With TRACKER_SHOTS set to a folder, pictures of the page go there."""

import os
import shutil

import pytest

CHROMIUM = os.environ.get("TRACKER_CHROMIUM") or shutil.which("chromium")
needs_chromium = pytest.mark.skipif(
    not CHROMIUM, reason="the browser tests need `chromium` on the PATH"
)

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


async def shows(page, selector, text):
    await page.locator(selector, has_text=text).first.wait_for()


async def picture(page, name):
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("TRACKER_SHOTS"):
        await page.screenshot(path=f"{folder}/{name}.png", full_page=True)
