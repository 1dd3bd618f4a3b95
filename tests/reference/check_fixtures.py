"""Checks that the expected results in tests/fixtures follow from the documented equations.

The settings are those of the C++ tests that read the same files.
"""

import csv
import unittest
from pathlib import Path

import lar
import life
import silk

FIXTURES = Path(__file__).parent.parent / "fixtures"


def rows_of(name: str) -> list[list[float]]:
    with open(FIXTURES / name, newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    return [[float(cell) for cell in row] for row in rows]


class Fixtures(unittest.TestCase):
    def check(self, name: str, computed: list[list[float]]) -> None:
        stored = rows_of(name)
        self.assertGreater(len(stored), 0)
        for line, (row, expected) in enumerate(zip(stored, computed, strict=True), start=2):
            for value, exact in zip(row, expected, strict=True):
                # The files have nine digits, and a step magnifies the rounding of its start.
                margin = 1e-6 * max(1, abs(exact))
                self.assertAlmostEqual(value, exact, delta=margin, msg=f"{name}, line {line}")

    def test_lar(self) -> None:
        params = lar.Params(max_speed=4, swirl=0.6)
        self.check("lar-after-1.csv", lar.step(rows_of("lar-start.csv"), params))

    def test_life(self) -> None:
        matrix: list[list[float]] = [[1.5, -2, 0.5], [1, 0, -3], [-0.5, 2.5, 1]]
        params = life.Params(matrix, world_width=30, world_height=20)
        self.check("life-after-1.csv", life.step(rows_of("life-start.csv"), params))

    def test_silk(self) -> None:
        self.check("silk-after-50.csv", silk.run(rows_of("silk-start.csv"), 50))


if __name__ == "__main__":
    unittest.main()
