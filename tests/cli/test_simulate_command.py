import json
import os
import signal
import subprocess

from cutcard import simulate
from tests.support import COMMAND, DATA, assert_refused, run, with_signals


def test_json_and_a_plot(tmp_path):
    options = ["--rounds", "1e6", "--seed", 1, "--count", "KO", "--ramp", "-4:1, 2:8", "--seats", 3]
    result = run("simulate", *options, "--json", "--plot", tmp_path / "run.svg")
    assert (
        json.loads(result.stdout)
        == simulate(rounds=10**6, seed=1, count="ko", ramp="-4:1,2:8", seats=3).to_dict()
    )
    assert result.stderr == "" and (tmp_path / "run.svg").stat().st_size > 10_000
    said = run("simulate", *options, "--risk", "0.5%").stdout
    assert "Running count" in said and "for 0.5% risk" in said


@with_signals
def test_ctrl_c_prints_the_results_so_far():
    screen, terminal = os.openpty()
    command = [*COMMAND, "simulate", "--rounds", "1e13", "--json"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        try:
            os.close(terminal)
            shown = b""
            while b"Simulating" not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            result = json.loads(process.communicate(timeout=120)[0])
        finally:
            process.kill()
    os.close(screen)
    assert process.returncode == 130 and 0 < result["rounds"] < 10**13


def test_a_plot_must_be_a_picture():
    assert_refused(run("simulate", "--plot", "run.txt"), ".png")


def test_what_was_read_and_a_lone_step_are_noted():
    files = ["--indices", DATA / "files/indices-table-vs.md"]
    files += ["--strategy", DATA / "files/chart-three-files-pairs.csv"]
    least = ["--rounds", 1000, "--bankroll", "0.01"]
    said = " ".join(run("simulate", *least, *files, "--ramp", "1:12").stdout.split())
    for note in ("5 indices were read", "left out of H4 to H20", "12 units at every count"):
        assert note in said
    assert run("simulate", *least, "--ramp", "0:0.001").returncode == 0
    assert_refused(run("simulate", "--bankroll", "10.000"), "ambiguous")


def test_indices_are_shown_as_they_were_read():
    command = ["simulate", "--rounds", 1000, "--indices", DATA / "files/indices-side-column.csv"]
    said = " ".join(run(*command).stdout.split())
    assert "5 indices were read. --show-indices lists them." in said and "13 against" not in said
    assert "13 against 2: stand from -1, else hit" in run(*command, "--show-indices").stdout
    assert json.loads(run(*command, "--json").stdout)["index_plays"][3] == {
        "hand": "H13",
        "upcard": "2",
        "index": -1,
        "action_at_or_above": "stand",
        "action_below": "hit",
    }
