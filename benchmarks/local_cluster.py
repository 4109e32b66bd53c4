"""A Dask cluster on loopback, in processes of its own, for the benchmarks and the tests."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen


@contextmanager
def local_cluster(
    workers: int, folder: Path, environment: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Its scheduler's address. It runs in `folder`, which also holds its log."""
    log = folder / "cluster.log"
    with (
        log.open("w") as errors,
        Popen(
            [sys.executable, "-P", __file__, str(workers)],
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=PIPE,
            stdout=PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        if not (address := process.stdout.readline().strip()):
            raise RuntimeError(f"the cluster did not start:\n{log.read_text()}")
        yield address


def _serve_until_input_closes(workers: int) -> None:
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        local_directory=str(Path.cwd()),
        # The health routes are served even with no dashboard, and by default to every network.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
    ) as cluster:
        print(cluster.scheduler_address, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    _serve_until_input_closes(int(sys.argv[1]))
