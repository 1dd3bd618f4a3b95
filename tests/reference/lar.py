"""One step of localized attraction-repulsion, from the equations in docs/models/lar.md."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Params:
    """The model's defaults."""

    attraction: float = 32
    repulsion: float = 30
    attraction_range: float = 13
    repulsion_range: float = 20
    swirl: float = 0
    center_pull: float = 0.0001
    lead: float = 0.5
    friction_decay: float = 0.7
    max_speed: float = 1
    particle_radius: float = 5
    collision: float = 0.5
    collision_response: float = 0.3
    min_distance: float = 0.5


def pull(d: complex, p: Params) -> complex:
    """The acceleration from a neighbor at the offset d. Vectors are complex numbers."""
    r = abs(d)
    if r <= p.min_distance:
        return 0
    attracted = r <= p.attraction_range
    repelled = r <= p.repulsion_range
    overlap = max(0, 2 * p.particle_radius - r)
    f = (p.attraction * attracted - p.repulsion * repelled) / r**2
    f -= (p.collision + p.collision_response) * overlap
    return complex(f, p.swirl * attracted / r**2) * d / r


def step(rows: list[list[float]], p: Params) -> list[list[float]]:
    """Takes and returns rows of x, y, vx, vy."""
    seen_at = [complex(x + p.lead * vx, y + p.lead * vy) for x, y, vx, vy in rows]
    after = []
    for i, (x, y, vx, vy) in enumerate(rows):
        at = complex(x, y)
        a = sum(pull(other - at, p) for j, other in enumerate(seen_at) if j != i)
        v = p.friction_decay * complex(vx, vy) + a - p.center_pull * at
        speed = abs(v)
        if speed > p.max_speed:
            v *= p.max_speed / speed
        after.append([x + v.real, y + v.imag, v.real, v.imag])
    return after
