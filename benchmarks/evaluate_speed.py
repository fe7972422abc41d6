"""The time and peak memory of `boxproof evaluate` on a million rows with two models. For Linux."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.special import expit

ROWS, PATIENTS = 10**6, 250_000
SCORES = "--model score_a --model score_b --threshold 0.5"
RUNS = {
    "labels, patients repeat": "--model label_a --model label_b --patient patient",
    "scores, patients repeat": f"{SCORES} --patient patient",
    "scores, independent rows": f"{SCORES} --independent-rows",
    "scores, --aggregate mean": f"{SCORES} --patient patient --aggregate mean",
    "scores, five subgroups, --html": f"{SCORES} --patient patient --by site --html report.html",
}


def write_predictions(path: Path) -> None:
    rng = np.random.default_rng(0)
    patients = rng.integers(PATIENTS, size=ROWS)
    truth, difficulty = (rng.random(PATIENTS) < 0.3)[patients], rng.normal(size=PATIENTS)[patients]
    a, b = (expit(rng.normal(gap * (truth - 0.5) + difficulty)) for gap in (2.5, 2.4))
    header = "patient,site,truth,label_a,label_b,score_a,score_b"
    columns = np.column_stack([patients, patients % 5, truth, a >= 0.5, b >= 0.5, a, b])
    np.savetxt(path, columns, "P%06d,%d,%d,%d,%d,%.6f,%.6f", header=header, comments="")


with tempfile.TemporaryDirectory() as folder:
    write_predictions(Path(folder, "predictions.csv"))
    for name, options in RUNS.items():
        command = [sys.executable, "-m", "boxproof", "evaluate", "predictions.csv", "--truth", "truth"]
        start = time.perf_counter()
        process = subprocess.Popen([*command, *options.split()], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        if status:
            sys.exit(f"{name}: evaluate failed")
        print(f"{name:32} {wall:5.1f} s, {processor:5.1f} s of CPU, {usage.ru_maxrss / 1024:4.0f} MiB", flush=True)
