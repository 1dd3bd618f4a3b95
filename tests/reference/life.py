"""One step of particle life, from the equations in docs/models/life.md.

It covers the Lennard-Jones law with the exact sine, in a wrapped world without jitter or gravity.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Params:
    """The model's defaults."""

    matrix: list[list[float]]
    world_width: float = 144
    world_height: float = 144
    radius: float = 8
    core_radius: float = 2
    core_strength: float = 8
    gain: float = 1 / 60
    sine_amplitude: float = 0.25
    lj_b: float = 1
    lj_c: float = 1.5
    force_cap: float = 3
    friction_decay: float = 0.85
    max_speed: float = 0.2


def pull(offset: complex, a: float, p: Params) -> complex:
    """The force from a neighbor whose matrix entry is a. Vectors are complex numbers."""
    d = abs(offset)
    if not 0 < d < p.radius:
        return 0
    x = max(p.radius - d, 0.1)
    f = p.lj_b * p.lj_c**6 / x**12 - p.lj_b / x**6 + p.sine_amplitude * math.sin(x)
    s = min(max(a * f, -p.force_cap), p.force_cap)
    return (s - p.core_strength * max(0, 1 - d / p.core_radius)) * offset / d


def step(rows: list[list[float]], p: Params) -> list[list[float]]:
    """Takes and returns rows of x, y, vx, vy, species."""
    after = []
    for x, y, vx, vy, species in rows:
        force = 0j
        for other_x, other_y, _, _, other_species in rows:
            nearest_image = complex(
                math.remainder(other_x - x, p.world_width),
                math.remainder(other_y - y, p.world_height),
            )
            force += pull(nearest_image, p.matrix[int(species)][int(other_species)], p)
        v = complex(vx, vy) + p.gain * force
        if abs(v) > p.max_speed:
            v *= p.max_speed / abs(v)
        v *= p.friction_decay
        at = [(x + v.real) % p.world_width, (y + v.imag) % p.world_height]
        after.append([*at, v.real, v.imag, species])
    return after
