import json
import os
import pty
import signal
import subprocess

from cutcard import simulate
from tests.support import COMMAND, assert_refused, run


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


def test_ctrl_c_prints_the_results_so_far():
    screen, terminal = pty.openpty()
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
