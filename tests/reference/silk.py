"""Silk's default flow without respawning, from the equations in docs/models/silk.md.

Derivatives are finite differences of the stream function, so they share nothing with the analytic
ones of the program.
"""

import math
from collections.abc import Callable

AMPLITUDES = (0.3, 0.25, 0.2, 0.15)
FREQUENCIES = (2 * math.pi, 3 * math.pi, 4 * math.pi, 0.5)
PHASE_SPEEDS = (0.5, 0.3, 0.4)
SOFTENING = 0.03
DAMPING = 0.1
BOUNDARY_STRENGTH = 0.05
BOUNDARY_STIFFNESS = 5
DT = 0.002

# With five points, both the truncation and the rounding error stay below nine digits.
H = 2e-4


def psi(x: float, y: float, t: float) -> float:
    a1, a2, a3, a4 = AMPLITUDES
    w1, w2, w3, w4 = FREQUENCIES
    c1, c2, c3 = PHASE_SPEEDS
    rho = math.hypot(x - 0.5, y - 0.5, SOFTENING)
    return (
        a1 * math.sin(w1 * x + c1 * t) * math.sin(w1 * y)
        + a2 * math.sin(w2 * x) * math.sin(w2 * y + c2 * t)
        + a3 * math.sin(w3 * rho + c3 * t)
        + a4 * (x - 0.5) * (y - 0.5) * math.sin(w4 * t)
    )


def slope(f: Callable[[float], float], at: float) -> float:
    return (8 * (f(at + H) - f(at - H)) - (f(at + 2 * H) - f(at - 2 * H))) / (12 * H)


def curvature(f: Callable[[float], float], at: float) -> float:
    near = f(at + H) + f(at - H)
    far = f(at + 2 * H) + f(at - 2 * H)
    return (16 * near - far - 30 * f(at)) / (12 * H**2)


def vorticity(q: complex, t: float) -> float:
    along_x = curvature(lambda x: psi(x, q.imag, t), q.real)
    along_y = curvature(lambda y: psi(q.real, y, t), q.imag)
    return -(along_x + along_y)


def drift(q: complex, t: float) -> complex:
    """dq/dt. Vectors are complex numbers."""
    u = complex(
        slope(lambda y: psi(q.real, y, t), q.imag),
        -slope(lambda x: psi(x, q.imag, t), q.real),
    )
    cubes = complex((q.real - 0.5) ** 3, (q.imag - 0.5) ** 3)
    return (1 - DAMPING) * u - 4 * BOUNDARY_STRENGTH * BOUNDARY_STIFFNESS * cubes


def runge_kutta_step(q: complex, t: float) -> complex:
    k1 = drift(q, t)
    k2 = drift(q + DT / 2 * k1, t + DT / 2)
    k3 = drift(q + DT / 2 * k2, t + DT / 2)
    k4 = drift(q + DT * k3, t + DT)
    return q + DT / 6 * (k1 + 2 * k2 + 2 * k3 + k4)


def run(rows: list[list[float]], steps: int) -> list[list[float]]:
    """Takes rows of x, y, and returns rows of x, y, vorticity."""
    after = []
    for x, y in rows:
        q = complex(x, y)
        for step in range(steps):
            q = runge_kutta_step(q, step * DT)
        after.append([q.real, q.imag, vorticity(q, steps * DT)])
    return after
