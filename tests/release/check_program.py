"""Checks that a build of Motes gives the hashes that are pinned in tests/fixtures.

    check_program.py COMMAND...

The command starts the program, perhaps through an emulator, and must work from any folder. This
serves the builds for other systems, for which the tests are not compiled. Build them on
Debian 12, since the hashes of a flock that spells a text depend on its version of the font.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"

# The arguments of `motes run`, and the hash that they must give.
Case = tuple[list[str], str]


def pinned(name: str) -> Any:
    return json.loads((FIXTURES / name).read_text(encoding="utf-8")).items()


def snapshot_cases(folder: str, hashes: str) -> Iterator[Case]:
    arguments = {
        "hash": ["--steps", "0"],
        "20_steps_later": ["--steps", "20"],
        "end_of_recording": ["--replay"],
    }
    for name, expected in pinned(f"{folder}/{hashes}"):
        for key in sorted(arguments.keys() & expected.keys()):
            yield [f"{folder}/{name}", *arguments[key]], expected[key]


def cases() -> Iterator[Case]:
    for name, expected in pinned("release-0.1.0/preset-hashes.json"):
        yield [name, "--steps", str(expected["steps"])], expected["hash"]
    yield from snapshot_cases("release-0.1.0", "snapshot-hashes.json")
    yield from snapshot_cases("format-2", "hashes.json")
    for name, expected in pinned("rules/hashes.json"):
        yield [f"rules/{name}", "--steps", "10"], expected


def passes(command: list[str], case: Case) -> bool:
    arguments, expected = case
    result = subprocess.run(
        [*command, "run", "--backend", "cpu", *arguments],
        cwd=FIXTURES, stdin=subprocess.DEVNULL, capture_output=True, check=False,
        encoding="utf-8", errors="replace",
    )
    if result.returncode == 0:
        found = json.loads(result.stdout)["hash"]
    else:
        found = f"status {result.returncode} ({result.stderr.strip()})"
    if found != expected:
        print(f"motes run {' '.join(arguments)} gave {found}, not {expected}", file=sys.stderr)
    return bool(found == expected)


def main(command: list[str]) -> int:
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda case: passes(command, case), cases()))
    print(f"{sum(results)} of {len(results)} pinned hashes agree.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
