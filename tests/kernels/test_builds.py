"""The two builds of the kernels: that they are current, agree, and are chosen without a wait."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
import wasmtime

from cutcard import analyze, simulate
from cutcard.analysis.hand_values import HandValues
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import full_shoe
from cutcard.engine.rules import Rules
from cutcard.kernels import builds, native, portable
from cutcard.kernels.fingerprint import fingerprint
from cutcard.kernels.in_wasmtime import WasmtimeBuild, _InWasmtime
from tests.simulation.published import RAMP
from tests.support import random_rules, run_process

HARMS = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "garbled": lambda content: content[:999] + bytes([content[999] ^ 1]) + content[1000:],
}


@pytest.fixture
def empty_cache(tmp_path, monkeypatch, native_build):
    """Gives the machine code that would be put there."""
    code = native.native_path().read_bytes()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    builds.native.cache_clear(), builds.start_compiling.cache_clear()
    yield code
    builds.native.cache_clear(), builds.start_compiling.cache_clear()


def test_the_portable_build_was_made_from_the_kernels_as_they_are(monkeypatch):
    assert portable.module_bytes().endswith(fingerprint()), "Run scripts/build-kernels."
    monkeypatch.setattr("cutcard.simulation.drawing.SPARE_CARDS", 7)
    assert not portable.module_bytes().endswith(fingerprint())


def test_it_calls_nothing_outside_itself():
    module = wasmtime.Module(wasmtime.Engine(), portable.module_bytes())
    assert {each.name for each in module.imports} == {"__linear_memory", "__stack_pointer"}


@pytest.mark.parametrize("seed", range(4))
def test_they_agree_to_the_last_bit(seed, native_build, monkeypatch):
    rules, found = random_rules(Random(seed)), []
    for build in (native_build, builds.portable()):
        monkeypatch.setattr(builds, "current", lambda build=build: build)
        analysis = analyze(rules, "5 A")
        result = simulate(
            rules, 300_000, seed=seed, ramp="0:1,2:2x4", indices="i18", seats=1 + seed % 2
        )
        found.append((analysis.ev, analysis.basic_ev, analysis.hand("8 8", "A"), result.to_dict()))
    assert found[0] == found[1]


def test_a_long_run_starts_on_the_portable_build_and_goes_on_natively(
    empty_cache, monkeypatch, soak
):
    used, run = [], {"rounds": "24M", "seed": 1, "ramp": RAMP, "threads": 1}
    monkeypatch.setattr("cutcard.simulation.runner.WORTH_COMPILING", 24_000_000)
    if soak(True, False):  # the compiler then finds its work done
        builds.current(), native.folder().mkdir(parents=True)
        native.native_path().write_bytes(empty_cache)

    def wait_for_the_compiler(_):
        for compiler in builds._compilers:
            compiler.wait()

    monkeypatch.setattr(
        builds, "current", lambda usual=builds.current: used.append(usual()) or used[-1]
    )
    changing = simulate(**run, progress=wait_for_the_compiler).to_dict()
    assert used[0] is builds.portable() and isinstance(used[-1], native.NativeBuild)
    assert changing == simulate(**run).to_dict()


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
def test_damaged_machine_code_counts_as_missing(empty_cache, harm):
    native.folder().mkdir(parents=True)
    for content, is_used in ((harm(empty_cache), False), (empty_cache, True)):
        native.native_path().write_bytes(content)
        assert bool(native.load_native()) == is_used


def test_a_first_command_neither_compiles_nor_needs_a_cache_folder(tmp_path):
    (tmp_path / "numba.py").write_text("raise SystemExit('Numba was imported')")
    nowhere = {"NUMBA_CACHE_DIR": str(tmp_path / "numba.py"), "PYTHONPATH": str(tmp_path)}
    result = run_process("edge", "--json", env=os.environ | nowhere)
    assert (json.loads(result.stdout)["ev"], result.stderr) == (analyze().ev, "")


def test_the_compiler_runs_no_file_that_is_named_like_a_module(empty_cache, tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("open('was run', 'w')")
    monkeypatch.chdir(tmp_path)
    builds.current(), native.folder().mkdir(parents=True)
    native.native_path().write_bytes(empty_cache)
    builds.start_compiling()
    assert builds._compilers.pop().wait() == 0 and not (tmp_path / "was run").exists()


def test_the_compiler_ends_with_the_program_that_started_it(empty_cache):
    code = (
        "from cutcard.kernels import builds as b; b.start_compiling(); print(b._compilers[0].pid)"
    )
    with pytest.raises(OSError):
        os.kill(int(subprocess.check_output([sys.executable, "-c", code])), 0)


def test_an_array_of_another_type_never_reaches_a_kernel(each_build):
    with pytest.raises(TypeError, match="int64"):
        HandValues(model_for(Rules()), full_shoe(Rules()), np.arange(10, dtype=np.int32))


def test_tables_that_have_been_dropped_are_handed_over_again(each_build, monkeypatch):
    usual = [analyze(rules).ev for rules in ("1D", "H17", "1D")]
    monkeypatch.setattr(portable, "MOST_KEPT", 0), monkeypatch.setattr(native, "MOST_KEPT", 0)
    assert [analyze(rules).ev for rules in ("1D", "H17", "1D")] == usual


def test_one_analysis_serves_several_threads_at_once(each_build):
    analysis = analyze()
    with ThreadPoolExecutor(4) as pool:
        values = {*pool.map(analysis.value_of, [analysis.chart] * 100)}
    assert values == {analyze().basic_ev}


def test_ctrl_c_while_tables_are_handed_over_spoils_no_later_value(monkeypatch):
    usual, build, write = analyze().ev, WasmtimeBuild(), _InWasmtime.write

    def interrupted(instance, address, content):
        if instance._kept:
            raise KeyboardInterrupt
        write(instance, address, content)

    monkeypatch.setattr(builds, "current", lambda: build)
    with patch.object(_InWasmtime, "write", interrupted), pytest.raises(KeyboardInterrupt):
        analyze().hand("T 6", "T")
    assert analyze().ev == usual


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to this limit")
def test_it_runs_with_a_limit_on_its_addresses(tmp_path):
    code = "import resource; resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30));"
    code += "from cutcard import simulate; print(simulate(rounds=9e6, seed=1, threads=2).ev)"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    said = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert float(said) == simulate(rounds=9e6, seed=1).ev


def test_a_compiler_that_cannot_start_stops_nothing(empty_cache, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no such program")
    builds.start_compiling()
    assert builds.current() is builds.portable()
