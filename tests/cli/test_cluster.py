"""`--scheduler`, on clusters that these tests start on the loopback address."""

import socket
import threading
import time
from contextlib import contextmanager

import pytest

import rankhands as rh
from rankhands._cli import cluster as checks
from tests.cli.shell import refusal

distributed = pytest.importorskip("distributed")

ENDLESS = f"equity AhKh random --samples {10**13} --no-exact"
HIDE = "import sys; sys.modules['rankhands'] = None"
AGE = "import sys, types; sys.modules['rankhands'] = types.SimpleNamespace(__version__='0.0.1')"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(checks, "_SECONDS_BETWEEN_LOOKS", 0.05)
    monkeypatch.setattr(checks, "_SECONDS_TO_CONNECT", 2)


def local_cluster(workers=1, processes=False):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
    )


@contextmanager
def once_busy(cluster, act):
    """Calls `act` on another thread, as soon as the cluster has work."""

    def wait_and_act():
        deadline = time.monotonic() + 60
        while not cluster.scheduler.tasks and time.monotonic() < deadline:
            time.sleep(0.01)
        act()

    thread = threading.Thread(target=wait_and_act)
    thread.start()
    yield
    thread.join()


def test_a_worker_without_this_version_is_named_and_lives():
    with local_cluster(processes=True) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        (worker,) = client.nthreads()
        for change, fault in [(HIDE, "cannot import rank-hands"), (AGE, "has rank-hands '0.0.1'")]:
            client.run(exec, change, {})
            for line in (ENDLESS, "frequencies 5", "simulate cowboy"):
                message = refusal(f"{line} --scheduler {cluster.scheduler_address}")
                assert f"the worker {worker} {fault}: install version {rh.__version__} there" in message
        assert list(client.nthreads()) == [worker] and not cluster.scheduler.tasks


def test_a_scheduler_without_rank_hands_is_named(monkeypatch):
    monkeypatch.setattr(checks, "_ASK_VERSION", (checks._ASK_VERSION[0], "rankhands_is_not_here:__version__"))
    with local_cluster() as cluster:
        assert "the scheduler cannot import rank-hands" in refusal(f"{ENDLESS} --scheduler {cluster.scheduler_address}")


def test_a_cluster_that_closes_is_one_line():
    with local_cluster() as cluster, once_busy(cluster, cluster.close):
        assert "before the work was done" in refusal(f"{ENDLESS} --scheduler {cluster.scheduler_address}")


def test_a_cluster_that_loses_its_workers_is_not_waited_for(monkeypatch):
    def lose_workers():
        cluster.scale(0)
        while cluster.scheduler.workers:
            time.sleep(0.01)
        monkeypatch.setattr(checks, "_SECONDS_OF_PATIENCE", 1)

    with local_cluster() as cluster, once_busy(cluster, lose_workers):
        assert "has no workers left" in refusal(f"{ENDLESS} --scheduler {cluster.scheduler_address}")


def test_a_cluster_that_never_had_workers(monkeypatch):
    monkeypatch.setattr(checks, "_SECONDS_OF_PATIENCE", 1)
    with local_cluster(workers=0) as cluster:
        assert "has no workers\n" in refusal(f"{ENDLESS} --scheduler {cluster.scheduler_address}")


def test_an_address_where_nothing_listens(monkeypatch):
    monkeypatch.setattr(checks, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        assert "no Dask scheduler at" in refusal(f"{ENDLESS} --scheduler tcp://127.0.0.1:{held.getsockname()[1]}")
