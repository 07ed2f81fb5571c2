"""One name has one meaning. The import contracts are in pyproject.toml."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import cutcard

PACKAGE = Path(cutcard.__file__).parent
MODULES = list(PACKAGE.rglob("*.py"))


def test_no_two_classes_share_a_name():
    trees = (ast.parse(module.read_text("utf-8")) for module in MODULES)
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, classes in names.items() if classes > 1] == []


def test_no_file_is_the_plural_of_another():
    names = {module.stem for module in MODULES if module.parent.name != "cli"}
    assert {name for name in names if f"{name}s" in names} == set()


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("cutcard", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(MODULES)


def test_all_sql_is_in_the_store():
    statement = re.compile(r"SELECT |INSERT |UPDATE |DELETE FROM|PRAGMA ")
    with_sql = {
        module.parent.name for module in MODULES if statement.search(module.read_text("utf-8"))
    }
    assert with_sql == {"store"}


def test_the_session_loads_only_one_small_library():
    """So that a page can run it with little to download."""
    program = "import sys; before = {*sys.modules}; import cutcard.session.update;"
    program += "print(*{*sys.modules} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "cutcard",
        "dacite",
    }
