"""A round in WebKitGTK, the nearest thing to Safari that runs on Linux."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.server.harness import serving
from tests.session.sitting import sitting
from tests.site.hosting import WRITE, hosting, practice_save, save_to_write
from tests.support import missing


@contextmanager
def virtual_screen():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    driver = shutil.which("WebKitWebDriver")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not (driver and browsers and shutil.which("Xvfb")):
        missing("WebKitGTK, with its driver and Xvfb,")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


def text_shown(browser):
    """WebKit's driver fails to give the text of a page that has a datalist."""
    return browser.execute_script("return document.body.innerText")


@pytest.mark.long
def test_a_split_and_a_double():
    with serving("8S 6H 8D KC 3H KD 9S TC") as served, webkit() as browser:
        browser.get(served.link)
        patiently = WebDriverWait(browser, 60, 0.4, [ElementNotInteractableException])

        def press(move):
            """Until the game has it, as a tap may come before the page is ready."""
            version = served.game.table.version

            def is_heard(_):
                if served.game.table.version == version:
                    browser.find_element(By.ID, move).click()
                return served.game.table.version > version

            patiently.until(is_heard)

        for move in ("deal", "split", "double", "stand"):
            press(move)
        patiently.until(lambda _: "$2,075" in text_shown(browser))
        assert served.game.scene.in_play is False


@pytest.mark.long
def test_a_round_a_hint_and_a_simulation_on_the_static_site():
    with hosting() as host, webkit() as browser:
        patiently = WebDriverWait(browser, 120, 0.4, [ElementNotInteractableException])

        def wait_for(words):
            patiently.until(lambda _: words in text_shown(browser))

        def press(id, then):
            time.sleep(0.4)  # or it would be a double tap
            browser.find_element(By.ID, id).click()
            wait_for(then)

        browser.get(f"{host.url}parts/")
        written = f"({WRITE})(arguments[0]).then(arguments[1])"
        browser.execute_async_script(written, save_to_write(host, practice_save("K 9 6 9 5")))
        browser.get(host.url)
        wait_for("Place your bet")
        press("deal", then="Stand")
        press("hint", then="standing does $")
        browser.refresh()
        wait_for("Stand")
        press("hit", then="$2,025")
        press("open-learn", then="Plan")
        press("to-plan", then="Advised")
        with sitting() as table:
            while not table.host.ask(type="figures") and table.host.result["again"]:
                table.session.do_long_jobs()
        assert table.host.result["figures"][0][1] in text_shown(browser)
