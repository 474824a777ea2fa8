"""Outside programs, which only slow tests may need. `.ci/run` installs them all."""

import asyncio
import os
import shutil

import pytest


def need(names, package, folders=()):
    """The path of the first of these programs that is installed."""
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=search):
            return found
    pytest.fail(f"needs {names[0]}: install it (on Debian, `apt-get install {package}`)")


@pytest.fixture(scope="session")
def launched_chromium():
    path = need(["chromium", "chromium-browser", "google-chrome"], "chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)  # as patient as a visitor is with a busy machine
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser, asyncio.get_running_loop()
        browser.close()


@pytest.fixture(scope="module")
def chromium(launched_chromium):
    """The worker's one Playwright browser. Each `new_context()` is a stranger to the server."""
    browser, loop = launched_chromium
    asyncio._set_running_loop(loop)
    yield browser
    # Playwright leaves its loop marked as running, which would stop other modules' asyncio.run.
    asyncio._set_running_loop(None)
