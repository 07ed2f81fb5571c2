import os
import signal

import pytest
from distributed import Client, LocalCluster

from cutcard import simulate, trip
from cutcard.kernels import builds
from tests.simulation.published import RAMP

RUN = {"rules": "2D", "rounds": "40M", "seed": 1, "ramp": RAMP, "indices": "i18"}
LOOPBACK_ONLY = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def go_portable():
    builds.current = builds.portable


@pytest.mark.long
def test_a_cluster_of_both_builds_that_loses_a_worker_gives_the_same_answer(native_build):
    alone = simulate(**RUN, threads=1).to_dict()
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK_ONLY) as cluster,
        Client(cluster) as client,
    ):
        client.run(go_portable, workers=[next(iter(client.nthreads()))])
        assert {*client.run(lambda: type(builds.current()).__name__).values()} == {
            "NativeBuild",
            "WasmtimeBuild",
        }
        assert simulate(**RUN, cluster=client).to_dict() == alone
        visits = {"system": "paroli", "trips": 20_000, "seed": 1}
        assert trip(**visits, cluster=client).to_dict() == trip(**visits).to_dict()
        victim = next(iter(client.run(os.getpid).values()))

        def kill_a_worker(so_far):
            if so_far.rounds == 12_000_000:
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

        assert simulate(**RUN, cluster=client, progress=kill_a_worker).to_dict() == alone
        assert victim not in client.run(os.getpid).values()
        by_address = simulate(**RUN | {"rounds": "5M"}, cluster=cluster.scheduler_address)
    assert by_address.to_dict() == simulate(**RUN | {"rounds": "5M"}).to_dict()
