"""check_trajectories.py FOLDER: compares each NAME.npz there with NAME.csv."""
# mypy: disable-error-code="import"
import csv
import sys
from pathlib import Path

import numpy as np

for path in sorted(Path(sys.argv[1]).glob("*.npz")):
    run = dict(np.load(path, allow_pickle=False))
    steps = run.pop("step")
    frame = run["frame"]
    assert all(len(array) == len(frame) for array in run.values()), path
    order = frame.astype(np.int64) * 2**32 + run["id"]
    assert np.all(np.diff(order) > 0), path

    axes = "xyz"[: run["position"].shape[1]]
    for index, axis in enumerate(axes):
        run[axis] = run["position"][:, index]
        run["v" + axis] = run["velocity"][:, index]
    rows = list(csv.DictReader(path.with_suffix(".csv").open()))
    last = frame == len(steps) - 1
    for name in rows[0]:
        if not rows[0][name].isalpha():
            values = np.array([row[name] for row in rows], dtype=np.float32)
            assert np.array_equal(run[name][last], values), (path, name)
    counts = np.bincount(frame, minlength=len(steps))
    print(path.stem, axes, steps.tolist(), counts.tolist())
