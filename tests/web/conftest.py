import pytest

from tests.web.browser import CHROMIUM


@pytest.fixture
async def open_page():
    """Any error, dialog, or request for another address fails the test."""
    from playwright.async_api import async_playwright

    faults = []
    async with async_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=offline)

        async def opened(url, device, scheme="light"):
            page = await (await browser.new_context(**device, color_scheme=scheme)).new_page()
            page.on("pageerror", lambda x: faults.append(x))  # Older Playwright takes no built-in.
            page.on("dialog", lambda x: faults.append(x))
            page.on("console", lambda x: "Security Policy" in x.text and faults.append(x.text))
            page.on("request", lambda x: x.url.startswith(url) or faults.append(x.url))
            await page.goto(url)
            return page

        yield opened
        await browser.close()
    assert faults == []
