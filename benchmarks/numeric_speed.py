"""The closed forms beside statsmodels. Needs the extra `benchmarks`."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

import numeric


def race(name: str, own: Callable[[], object], peer: Callable[[], object]) -> None:
    """The best of nine rounds, taken in turns so that both sides meet the same load."""
    own(), peer()
    timers = [(timer, timer.autorange()[0]) for timer in map(timeit.Timer, (own, peer))]
    ours, theirs = np.min([[timer.timeit(calls) / calls for timer, calls in timers] for _ in range(9)], axis=0)
    print(f"{name:28} {ours * 1e6:12,.2f} µs   statsmodels {theirs * 1e6:12,.1f} µs   {theirs / ours:5.1f} times")


def in_a_new_process(script: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, "-c", script], check=True)


rng = np.random.default_rng(0)
n = rng.integers(1, 5000, 10**6)
k = rng.binomial(n, 0.8)

race("Wilson", lambda: numeric.wilson_interval(81, 263), lambda: proportion_confint(81, 263, method="wilson"))
race("a million of Wilson", lambda: numeric.wilson_interval(k, n), lambda: proportion_confint(k, n, method="wilson"))
race("Clopper-Pearson", lambda: numeric.exact_interval(81, 263), lambda: proportion_confint(81, 263, method="beta"))
for size in (10**3, 10**6):
    counts = rng.integers(size + 1, size=100).tolist()
    race(
        f"100 of those, n = {size:,}",
        lambda counts=counts, size=size: [numeric.exact_interval(count, size) for count in counts],
        lambda counts=counts, size=size: [proportion_confint(count, size, method="beta") for count in counts],
    )
few = k[: 10**4], n[: 10**4]
race(
    "an array of 10,000 of those", lambda: numeric.exact_interval(*few), lambda: proportion_confint(*few, method="beta")
)
race("exact McNemar, 16 pairs", lambda: numeric.mcnemar_exact(12, 4), lambda: mcnemar([[80, 12], [4, 4]]))
race("exact McNemar, 160 pairs", lambda: numeric.mcnemar_exact(90, 70), lambda: mcnemar([[800, 90], [70, 40]]))
race(
    "import and first Wilson",
    in_a_new_process("import numeric; numeric.wilson_interval(81, 263)"),
    in_a_new_process("from statsmodels.stats.proportion import proportion_confint as f; f(81, 263, method='wilson')"),
)
