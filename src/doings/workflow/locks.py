"""Clearing the lock that a killed run leaves, so that the same command can finish it."""

import fcntl
import os
import shutil
import socket
from contextlib import suppress
from pathlib import Path


def clear_stale_lock(state: Path) -> None:
    """Remove Snakemake's lock from its `state` folder if no run that could hold it is alive.

    Each run holds a file lock, which the system drops at its end however it ends. Another host may
    not see that one, so a lock made there is left alone.
    """
    state.mkdir(exist_ok=True)
    alive = os.open(state / "doings.alive", os.O_RDWR | os.O_CREAT, 0o666)
    last_host = state / "doings.host"
    with suppress(OSError):  # another run is alive, or this file system has no locks
        fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if not any((state / "locks").glob("*")):
            last_host.write_text(socket.gethostname())
        elif last_host.read_text() == socket.gethostname():
            shutil.rmtree(state / "locks")
            (state / "locks").mkdir()
    with suppress(OSError):
        fcntl.flock(alive, fcntl.LOCK_SH)
