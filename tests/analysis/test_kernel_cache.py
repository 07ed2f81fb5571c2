"""A damaged file in Numba's cache is made again."""

import importlib.util
import sys

import pytest

from cutcard.kernels.compiling import runs_from_cache

KERNEL = """
from cutcard.kernels.compiling import kernel

@kernel
def plus(number):
    return number + 0x12345678
"""
ADDED = 0x12345678
HARMS = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "garbled": lambda content: content[:40] + content[:39:-1],
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives the kernel as a new run finds it."""
    (path := tmp_path / "adding.py").write_text(KERNEL)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")

    def load():
        spec = importlib.util.spec_from_file_location("adding", path)
        monkeypatch.setitem(sys.modules, "adding", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module.plus

    assert load()(1) == ADDED + 1
    return load


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_file_is_made_again(ending, harm, load, tmp_path):
    [file] = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(harm(file.read_bytes()))
    assert not runs_from_cache(lambda: load()(1))  # which is how a table asks
    assert load()(1) == ADDED + 1
    assert runs_from_cache(lambda: load()(1))


def test_machine_code_that_is_garbled_but_loads_is_not_believed(load, tmp_path):
    [file] = tmp_path.rglob("*.nbc")
    whole, constant = file.read_bytes(), ADDED.to_bytes(4, "little")
    if constant not in whole:
        pytest.skip("this processor's code holds the number in parts")
    file.write_bytes(whole.replace(constant, bytes(4)))
    assert load()(1) == ADDED + 1
