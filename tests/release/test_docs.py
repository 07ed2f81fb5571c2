"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.support import run

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize(
    "example", [b for page in PAGES for b in blocks(page, "console")], ids=lambda b: b.split()[2]
)
def test_commands_print_what_the_docs_show(example):
    command, shown = example.split("\n", 1)
    assert run(*shlex.split(command)[2:]).stdout == shown


@pytest.mark.long
def test_the_other_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if re.match("cutcard [a-z]", line)
    ]
    for arguments in (command for command in commands if "--cluster" not in command):
        shortened = {"simulate": "--rounds 1e5", "compare": "--rounds 1e6", "trip": "--trips 100"}
        assert run(*arguments, *shortened.get(arguments[0], "").split()).returncode == 0, arguments


def test_links():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
            path, _, anchor = target.partition("#")
            linked = page.parent / path if path else page
            assert linked.exists(), target
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
