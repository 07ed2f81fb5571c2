import json
import re
import shutil
import subprocess
from struct import unpack

import pytest

from tests.site.hosting import ROOT, build, built_site
from tests.support import missing


def test_the_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        missing("actionlint")
    command = ["actionlint", ROOT / ".github/workflows/pages.yml"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


@pytest.mark.long
def test_someone_elses_folder_is_refused_and_an_earlier_build_is_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    refused = build(tmp_path)
    assert refused.returncode == 2 and "has other files in it" in refused.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

    shutil.copytree(built_site(), tmp_path, dirs_exist_ok=True)
    (tmp_path / "CNAME").write_text("cards.example")
    (tmp_path / "parts" / "old.bin").touch()
    assert build(tmp_path).returncode == 0
    names = [{path.relative_to(top) for path in top.rglob("*")} for top in (tmp_path, built_site())]
    assert {path.name for path in names[0] ^ names[1]} == {"CNAME"}


@pytest.mark.long
def test_the_manifest_has_real_icons_and_no_address_is_absolute():
    manifest = json.loads((built_site() / "manifest.json").read_text())
    for icon in manifest["icons"]:
        width, height = unpack(">II", (built_site() / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
    page = (built_site() / "index.html").read_text("utf-8")
    assert not re.search(r'(href|src)="(/|\w+:)', page)
    assert manifest["start_url"] == manifest["scope"] == "./"


def test_the_workflow_has_no_action_that_runs_on_node_20():
    first_on_node_24 = {"setup-python": 6}  # and 5 for the others
    used = re.findall(
        r"actions/([\w-]+)@v(\d+)", (ROOT / ".github/workflows/pages.yml").read_text()
    )
    assert used and all(int(major) >= first_on_node_24.get(name, 5) for name, major in used)
