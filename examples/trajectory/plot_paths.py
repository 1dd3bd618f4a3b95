"""Plots 30 particles' paths: python3 plot_paths.py RUN.npz FIGURE.png"""
# mypy: disable-error-code="import"
import sys

import matplotlib.pyplot as plt
import numpy as np

run = np.load(sys.argv[1])
ids, position = run["id"], run["position"]
step = run["step"][run["frame"]]  # Of each row.

figure, axes = plt.subplots()
particles = np.unique(ids)
for particle in particles[:: max(1, len(particles) // 30)]:
    rows = ids == particle
    x, y = position[rows, 0], position[rows, 1]
    dots = axes.scatter(x, y, c=step[rows], s=4, vmin=step[0], vmax=step[-1])

axes.set(xlabel="x (units)", ylabel="y (units)", aspect="equal")
figure.colorbar(dots, label="Step")
figure.savefig(sys.argv[2], dpi=150)
