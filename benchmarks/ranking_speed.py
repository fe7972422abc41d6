"""ROC-AUC, average precision and the patient bootstrap beside scikit-learn. Needs the extra `benchmarks`."""

import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from numeric.ranking import average_precision, roc_auc
from numeric.resampling import bootstrap_difference

PATIENTS, ROWS_EACH, RESAMPLES, PEER_RESAMPLES = 5000, 4, 2000, 20
PEERS = {roc_auc: roc_auc_score, average_precision: average_precision_score}

rng = np.random.default_rng(0)
truth = rng.random(10**6) < 0.3
scores = rng.normal(truth, 1), rng.normal(truth, 1.2)
patients = np.repeat(np.arange(PATIENTS), ROWS_EACH)
y = truth[patients]
a, b = (column[patients] + rng.normal(0, 0.2, len(patients)) for column in scores)


def peer_bootstrap(metric: Callable[..., float]) -> list[float]:
    rows = np.arange(len(patients)).reshape(PATIENTS, ROWS_EACH)
    takes = (rows[rng.integers(PATIENTS, size=PATIENTS)].ravel() for _ in range(PEER_RESAMPLES))
    return [metric(y[take], a[take]) - metric(y[take], b[take]) for take in takes]


def race(name: str, own: Callable[[], object], peer: Callable[[], object], peer_calls: int = 1) -> None:
    """The best of seven rounds, taken in turns so that both sides meet the same load."""
    timers = [(timer, timer.autorange()[0]) for timer in map(timeit.Timer, (own, peer))]
    ours, theirs = np.min([[timer.timeit(calls) / calls for timer, calls in timers] for _ in range(7)], axis=0)
    theirs *= peer_calls
    print(f"{name:36} {ours * 1000:9.3f} ms   scikit-learn {theirs * 1000:10.3f} ms   {theirs / ours:5.0f} times")


for own, peer in PEERS.items():
    for size in (10**3, 10**6):
        sample = truth[:size], scores[0][:size]
        race(f"{own.__name__}, {size:,} rows", partial(own, *sample), partial(peer, *sample))
    bootstrap = partial(bootstrap_difference, y, a, b, patients=patients, metric=own.__name__, resamples=RESAMPLES)
    race(f"bootstrap of {own.__name__}", bootstrap, partial(peer_bootstrap, peer), RESAMPLES // PEER_RESAMPLES)

for resamples in (200, 20_000):
    tracemalloc.start()
    bootstrap_difference(y, a, b, patients=patients, resamples=resamples)
    print(f"peak memory at {resamples:,} resamples: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
    tracemalloc.stop()
