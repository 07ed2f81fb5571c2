"""The site's page, manifest and service worker, assembled with no Python behind them."""

import json
from unittest.mock import patch

import pytest

from tests.site.hosting import ROOT, SUB_PATH, hosting
from tests.support import missing

OLD_BROWSERS = {
    "Safari 16.3": """window.RegExp = new Proxy(RegExp, { construct(Real, [text, flags]) {
        if (`${text}`.includes("(?<=")) throw new SyntaxError("no lookbehind");
        return new Real(text, flags);
    } })""",
    "Firefox 113": "window.Worker = class { terminate() {} }",
    "no exceptions": "delete WebAssembly.Tag",
}
REGISTER = """async () => {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
}"""


@pytest.fixture
def assemble(tmp_path, monkeypatch):
    if not (ROOT / "node_modules" / "pyodide").exists():
        missing("Pyodide (npm install)")
    monkeypatch.syspath_prepend(ROOT / "scripts" / "site_builder")
    import assembly

    def assemble(version):
        """Each version has a page of its own, which starts no game."""
        usual, files = assembly._page_files()
        folder = f"page-{version:012}"
        files = {name.replace(usual, folder): content for name, content in files.items()}
        files[f"{folder}/site/web/start.js"] = b""
        for name in ("table.zip", "coach.zip", "decoder.zip"):
            (tmp_path / name).touch()
        stand_ins = {"libraries": lambda: tmp_path, "numpy": lambda: tmp_path, "workbooks": dict}
        with (
            patch.multiple(assembly.ingredients, packed=lambda path: b"", **stand_ins),
            patch.object(assembly, "_page_files", return_value=(folder, files)),
        ):
            for name, content in assembly.site_files().items():
                (path := tmp_path / str(version) / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        return tmp_path / str(version)

    return assemble


def test_only_a_browser_that_is_too_old_is_told_so(browser, assemble):
    with hosting(assemble(1)) as host:
        for name, script in {**OLD_BROWSERS, "this one": ""}.items():
            with browser.new_context() as context:
                context.add_init_script(script)
                (page := context.new_page()).goto(host.url)
                words = page.locator("#notice-words").text_content()
                assert ("too old" in words) == (name in OLD_BROWSERS), name


def test_an_installed_copy_is_the_same_app_in_every_build(browser, assemble):
    for version in (1, 2):
        with hosting(assemble(version)) as host, browser.new_context() as context:
            (page := context.new_page()).goto(host.url)
            devtools = context.new_cdp_session(page)
            first_visit = devtools.send("Page.getAppManifest")
            page.evaluate(REGISTER), page.reload()
            host.folder = None
            offline = devtools.send("Page.getAppManifest")
            for found in (first_visit, offline):
                # The first release had no id, so its copies go by their start address.
                assert found["manifest"]["id"] == found["manifest"]["startUrl"] == host.url
                assert (found["url"], found["errors"]) == (host.url + "manifest.json", [])
            assert json.loads(offline["data"])["id"] == SUB_PATH
