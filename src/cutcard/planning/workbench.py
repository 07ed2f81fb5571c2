"""Simulations for the Plan page. Each question plays one more block, so a run ends when its page
stops asking. The simulator is loaded with the first."""

import threading
from dataclasses import replace
from functools import partial
from subprocess import Popen
from typing import TYPE_CHECKING, Any

from cutcard.kernels.background import start_compiler
from cutcard.libraries import check_installed
from cutcard.strategy.plan import Plan

if TYPE_CHECKING:
    from cutcard.simulation.setup import Setup
    from cutcard.simulation.tally import Tally

SEED, ROUNDS_A_BLOCK, MOST_BLOCKS, PRECISION = 1, 2_000_000, 10, 0.01
RUNS_KEPT = 8  # bets do not change the cards, so a kept run answers for any ramp at once
COMPILING = "Compiling the simulator for this machine. This takes a minute, once."


class Workbench:
    def __init__(self) -> None:
        self._lock, self._tallies = threading.Lock(), dict["Setup", "Tally"]()
        self._compiler: Popen[bytes] | None = None
        self._is_closed = False
        self._last_listed = Plan()  # whose indices stand in while others are worked out

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._compiler:
                self._compiler.terminate()
                self._compiler.wait()

    def outlook(self, plan: Plan) -> dict[str, Any]:
        check_installed("numba", "The simulator")
        from cutcard.planning.forecast_words import describe_outlook
        from cutcard.planning.result import Origins, Simulation
        from cutcard.planning.simulate import setup_for
        from cutcard.planning.sizing import TOO_SHORT
        from cutcard.simulation.tally import Tally

        assert plan.rules, "a plan is given its rules before it is simulated"
        plan.check_leaving(plan.rules)
        with self._lock:
            listed = self._with_indices(plan)
            setup = setup_for(listed)
            result_of = partial(Simulation, listed, Origins(), SEED)

            def settled_result(tally: Tally) -> dict[str, Any] | None:
                is_last = tally.blocks >= MOST_BLOCKS
                if not (is_last or (tally.blocks and result_of(tally, PRECISION).is_precise)):
                    return None
                result = result_of(tally).to_dict()
                return result if is_last or TOO_SHORT not in result["notes"] else None

            tally = self._tallies.pop(setup, Tally())
            if not (settled := settled_result(tally)):
                if not self._is_compiled(setup):
                    return {"status": COMPILING, "again": "later"}
                tally = _with_another_block(tally, setup)
                settled = settled_result(tally)
            self._tallies = dict([*self._tallies.items(), (setup, tally)][-RUNS_KEPT:])
        result = settled or result_of(tally).to_dict()
        return describe_outlook(result, len(listed.indices), bool(settled), bool(plan.top))

    def _with_indices(self, plan: Plan) -> Plan:
        if not plan.top:
            self._last_listed = plan
            return plan
        # A running count's indices would be nonsense for a true count.
        is_alike = self._last_listed.counting.system.imbalance == plan.counting.system.imbalance
        return replace(plan, top=None, indices=self._last_listed.indices if is_alike else ())

    def _is_compiled(self, setup: "Setup") -> bool:
        from cutcard.kernels.compiling import runs_from_cache
        from cutcard.simulation.blocks import play_block

        if self._compiler:  # if it could leave no cache, the next block compiles here
            return self._compiler.poll() is not None and not self._is_closed
        if runs_from_cache(partial(play_block, setup, SEED, 0, 1)):
            return True
        if not self._is_closed:
            self._compiler = start_compiler("simulate(rounds=1)")
        return False


def _with_another_block(tally: "Tally", setup: "Setup") -> "Tally":
    from cutcard.simulation.blocks import play_block

    return tally.with_block(play_block(setup, SEED, tally.blocks, ROUNDS_A_BLOCK))
