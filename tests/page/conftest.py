import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.page.pages import open_page
from tests.server.harness import launch_chromium, serving
from tests.site.hosting import StoredGame, hosting, practice_save, put_save
from tests.support import missing

# A server that has gone, or that refuses a file.
OF_THE_NETWORK = "WebSocket connection|status of 422|ERR_EMPTY_RESPONSE|ERR_FAILED"

expect.set_options(timeout=30_000)


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            if "Executable doesn't exist" not in str(error):
                raise
            missing("Chromium")
        yield chromium
        chromium.close()


@pytest.fixture
def new_context(browser, soak):
    """Browser contexts in which a console error, or a request to another host, fails the test."""
    contexts, problems = [], []

    def note_message(message):
        if message.type == "error" and not re.search(OF_THE_NETWORK, message.text):
            problems.append(message.text)

    def note_request(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):  # None for a blob
            problems.append(request.url)

    def make(size=(1280, 800), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.on("console", note_message)
        context.on("weberror", lambda error: problems.append(error.error))
        if soak(False, True):  # it is slow, and what the page's policy refuses is a console error
            context.on("request", note_request)
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert problems == []


def pytest_generate_tests(metafunc):
    """A test that asks for `table` runs on the server, and again on the built site."""
    if "table" in metafunc.fixturenames:
        marks = {mark.name for mark in metafunc.definition.iter_markers()}
        is_wanted = "quick" in marks or metafunc.config.getoption("--whole-site")
        on_site = is_wanted and "server_only" not in marks
        site = [pytest.param("site", marks=pytest.mark.long)] if on_site else []
        metafunc.parametrize("table", ["server", *site], indirect=True)


@pytest.fixture
def table(new_context, request):
    """Opens a page at a new table, and gives the page and the game behind it."""
    with ExitStack() as opened:

        def on_the_server(*arguments, device=None, **options):
            served = opened.enter_context(serving(*arguments, **options))
            return open_page(new_context(**device or {}), served.link), served.game

        def on_the_site(*arguments, device=None, **options):
            host, context = opened.enter_context(hosting()), new_context(**device or {})
            opened.callback(context.close)  # before its host does
            put_save(context, host, practice_save(*arguments, **options))
            page = open_page(context, host.url)
            return page, StoredGame(page, opened)

        yield on_the_site if request.param == "site" else on_the_server
