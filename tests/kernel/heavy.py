"""Decides claims that would exhaust a naive evaluator, in 3 GB, and prints each verdict."""

import resource
import sys

from boxproof.kernel import decide
from boxproof.latex import read

resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
for claim in sys.argv[1:]:
    decision = decide(read(claim), seconds=0.3)
    print(decision.verdict, decision.method, flush=True)
