"""The labelled claims of the tests, decided by boxproof and by SymPy in turn. Needs the extra `benchmarks`.

Both start from LaTeX, after one claim to warm up. SymPy gets the signs and integrality of its symbols, then `doit`
and `simplify`. Claims that it cannot read are left out for both, and so are those about random variables.
An argument names another file of claims, written as in tests/kernel/claims.txt.
"""

import re
import runpy
import signal
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import sympy
from sympy.parsing.latex import parse_latex

from boxproof.kernel import decide
from boxproof.latex import read
from boxproof.terms import Num, Op, Sym
from boxproof.terms.tree import DECLARATIONS, conjuncts, heads

SECONDS = 5
TRUTHS = {"proved": True, "hard": True, "refuted": False}


class TooSlow(BaseException):
    pass


def stop(*_):
    raise TooSlow


def facts_for_sympy(hypotheses):
    flags = {}
    for fact in (part for hypothesis in hypotheses for part in conjuncts(hypothesis)):
        match fact:
            case Op("in", (Sym(name), Op("integers"))):
                flags.setdefault(name.lstrip("\\"), {})["integer"] = True
            case Op(">" | ">=" as sign, (Sym(name), Num(bound))) | Op("<" | "<=" as sign, (Num(bound), Sym(name))):
                flags.setdefault(name.lstrip("\\"), {})["positive" if bound or "=" not in sign else "nonnegative"] = (
                    True
                )
    return flags


def read_by_sympy(text, hypotheses):
    text = re.sub(r"(?<![a-zA-Z\\])([a-zA-Z])(?=\()", r"\1 \\cdot ", re.sub(r"\\left|\\right|\\,", "", text))
    claim, flags = parse_latex(text, strict=True), facts_for_sympy(hypotheses)
    claim = claim.xreplace({sympy.Symbol("e"): sympy.E, sympy.Symbol("pi"): sympy.pi})
    return claim.xreplace(
        {x: sympy.Symbol(x.name, real=True, **flags.get(x.name, {})) for x in claim.atoms(sympy.Symbol)}
    )


def by_sympy(text, hypotheses):
    signal.alarm(SECONDS)  # its parser evaluates too, and can take for ever
    try:
        answer = sympy.simplify(read_by_sympy(text, hypotheses).doit())
    except TooSlow:
        return None
    finally:
        signal.alarm(0)
    return bool(answer) if answer in (sympy.true, sympy.false) else None


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def by_boxproof(text, hypotheses):
    return TRUTHS.get(decide(read(text), hypotheses, SECONDS).verdict)


signal.signal(signal.SIGALRM, stop)
by_sympy("x^2 > -1", ()), by_boxproof("x^2 > -1", ())
labelled = runpy.run_path(str(Path(__file__).parent.parent / "tests/kernel/labelled.py"))
cases = map(labelled["case"], Path(sys.argv[1]).read_text().splitlines()) if sys.argv[1:] else labelled["cases"]()
times, outcomes = {"boxproof": [], "SymPy": []}, Counter()
for case in cases:
    if case.verdict not in TRUTHS or heads(*case.hypotheses) & {*DECLARATIONS, "sim"}:
        continue
    text = case.text.rpartition(" given")[0]
    try:
        theirs = timed(by_sympy, text, case.hypotheses)
    except Exception:
        continue
    for name, (answer, seconds) in {"boxproof": timed(by_boxproof, text, case.hypotheses), "SymPy": theirs}.items():
        times[name].append(seconds)
        outcomes[name, "undecided" if answer is None else "right" if answer == TRUTHS[case.verdict] else "wrong"] += 1

for name, spent in times.items():
    counts = ", ".join(f"{outcomes[name, outcome]} {outcome}" for outcome in ("right", "wrong", "undecided"))
    print(
        f"{name:9} {len(spent)} claims: {counts}; "
        f"median {1000 * statistics.median(spent):.1f} ms, total {sum(spent):.1f} s"
    )
print(
    f"The median claim is {statistics.median(times['SymPy']) / statistics.median(times['boxproof']):.0f} times faster."
)
