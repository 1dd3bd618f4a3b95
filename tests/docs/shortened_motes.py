#!/usr/bin/env python3
"""Runs the program $MOTES with these arguments, but briefly, small, and on this computer alone."""

import os
import socket
import subprocess
import sys

SUBCOMMANDS = {"run", "sweep", "list", "describe", "check", "convert", "info", "bench"}
SHORT_VALUES = {"--steps": "6", "--burn-in": "2", "--every": "2", "--loop": "1", "--repeats": "1",
                "--size": "320x200", "--display": "1"}
SHOW_SECONDS = 3


def free_port() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


def main() -> int:
    given = sys.argv[1:]
    values = SHORT_VALUES | {"--osc": free_port()}
    command = [os.environ["MOTES"]]
    command += [values.get(option, word) for option, word in zip(["", *given], given)]
    if "--show" not in given:
        is_window = not given or given[0] not in SUBCOMMANDS
        return subprocess.call(command + (["--steps", "2"] if is_window else []))

    # A show has no end, so it passes if it is still running after a while.
    with subprocess.Popen(command) as show:
        try:
            return show.wait(SHOW_SECONDS) or 1
        except subprocess.TimeoutExpired:
            show.kill()
            return 0


if __name__ == "__main__":
    sys.exit(main())
