"""Checks the kernel's verdicts against the oracle. For a long run: python -m tests.kernel.soundness COUNT [FIRST]"""

import re
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

from boxproof.kernel import decide
from boxproof.kernel.decision import INTERNAL_ERROR
from boxproof.latex import read
from boxproof.terms.tree import BINDERS, DECLARATIONS, Sym, conjuncts, heads, is_op, symbols, walk

from .generator import generated
from .oracle import Oracle, Unclear, Undefined

NUMBERS = [
    Fraction(text) for text in ["0", "0", "1", "1", "-1", "2", "3", "-2", "1/2", "-1/2", "1/4", "3/2", "-3", "4", "2/3"]
]
WHOLE_NUMBERS = [Fraction(n) for n in (0, 0, 1, 1, 2, 2, 3, 4, 5, -1, -2)]


def random_letters(assumed):
    return [letter for h in assumed if is_op(h, *DECLARATIONS) for letter in h.args]


def joint(draws):
    """The law of independent draws, each a list of (chance, values)."""
    return [
        (prod(p for p, _ in outcome), {letter: x for _, values in outcome for letter, x in values.items()})
        for outcome in product(*draws)
    ]


def binomial_draws(assumed, values):
    for law in (h for h in assumed if is_op(h, "sim")):
        n, p = map(Oracle(values, None).value, law.args[1].args)
        if not (n.denominator == 1 and 0 <= n < 50 and 0 <= p <= 1):
            raise Undefined
        n = int(n)
        yield [(comb(n, k) * p**k * (1 - p) ** (n - k), {law.args[0]: Fraction(k)}) for k in range(n + 1)]


def random_point(claim, assumed, draw):
    values = {
        letter: draw.choice(WHOLE_NUMBERS if letter.name in "nmkr" and draw.random() < 0.9 else NUMBERS)
        for letter in symbols(claim, *assumed)
        if not letter.sub
    }
    entries = {}

    def entry(*key):
        return entries.setdefault(key, draw.choice(NUMBERS))

    for hypothesis in assumed:
        if is_op(hypothesis, "=") and hypothesis.args[0] in values:
            values[hypothesis.args[0]] = Oracle(values, entry).value(hypothesis.args[1])
    letters = random_letters(assumed)
    groups = [[x] for x in letters] if "independent" in heads(*assumed) else [letters] if letters else []
    draws = [[(Fraction(w, 6), {x: draw.choice(NUMBERS) for x in group}) for w in (1, 2, 3)] for group in groups]
    draws += binomial_draws(assumed, values)
    return Oracle(values, entry, joint(draws) if draws else ())


def reported_point(counterexample, assumed):
    """The point as the user is shown it."""
    values, entries, draws = {}, {}, {}
    for name, text in counterexample.point.items():
        letter = read(name)
        if text.startswith(("about", "too large")):
            raise Unclear
        if law := re.fullmatch(r"\((.*)\) on the equally likely outcomes of (.*)", text):
            outcomes = draws.setdefault(law[2], [(Fraction(1, 3), {}) for _ in range(3)])
            for (_, outcome), x in zip(outcomes, law[1].split(","), strict=True):
                outcome[letter] = Fraction(x)
        elif isinstance(letter, Sym) and letter.sub:
            entries[letter.name, tuple(map(Oracle(values, None).value, letter.sub))] = Fraction(text)
        else:
            values[letter] = Oracle({}, None).value(read(text))
    values = dict.fromkeys(random_letters(assumed), Fraction(1)) | values
    law = [*draws.values(), *binomial_draws(assumed, values)]
    return Oracle(values, lambda *key: entries.get(key, Fraction(1)), joint(law))


def allows(point, assumed):
    return all(point.surely(h) for h in assumed if not is_op(h, *DECLARATIONS, "sim"))


def is_beyond_the_oracle(claim, assumed):
    """It knows no hypothesis about every index, no random sequence, and no definition under a derivative."""
    letters = [part for term in (claim, *assumed) for part in walk(term) if isinstance(part, Sym) and part.sub]
    bound = {part.args[1] for part in walk(claim) if is_op(part, *BINDERS)}
    return (
        any(bound & set(letter.sub) for h in assumed if "sum" not in heads(h) for letter in symbols(h))
        or any(letter.name in {x.name for x in random_letters(assumed)} for letter in letters)
        or ("diff" in heads(claim) and any(is_op(part, "=") for h in assumed for part in conjuncts(h)))
        or "matrices" in heads(*assumed)
    )


def fault(claim, assumed, decision, seed, tally):
    """What is wrong with a decision, if the oracle can see anything."""
    if INTERNAL_ERROR in decision.method:
        return decision.method
    if decision.verdict == "unproved" or is_beyond_the_oracle(claim, assumed):
        return None
    if decision.counterexample:
        try:
            point = reported_point(decision.counterexample, assumed)
            if not allows(point, assumed) or point.surely(claim):
                return f"no counterexample: {decision.counterexample}"
            tally["counterexamples confirmed"] += 1
        except Undefined:
            return f"undefined at the counterexample: {decision.counterexample}"
        except Unclear:
            pass
        return None
    draw, left = Random(seed), 3 if heads(claim) & {"integral", "infinity"} else 12
    for _ in range(60 if symbols(claim) else 1):
        try:
            point = random_point(claim, assumed, draw)
            if not allows(point, assumed):
                continue
        except (Undefined, Unclear):
            continue
        tally["points tried"] += 1
        try:
            if decision.verdict == "contradictory" or not point.surely(claim):
                return f"false at {point.values} {point.law}"
        except Undefined:
            if decision.verdict == "proved":
                return f"undefined at {point.values} {point.law}"
        except Unclear:
            pass
        if not (left := left - 1):
            break
    return None


def faults(seed, tally, seconds=0.06):
    """A counterexample would hide an unsound rule, so every other claim goes to the prover alone."""
    claim, assumed = generated(seed)
    decision = decide(claim, assumed, seconds, "full" if seed % 2 else "proof")
    tally[decision.verdict] += 1
    if decision.verdict in ("proved", "conditional"):
        tally.update(f"by {method}" for method in re.split(", with the rules for |, | and ", decision.method))
    found = fault(claim, assumed, decision, seed, tally)
    return [f"seed {seed}: {decision.verdict}, but {found}"] if found else []


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    counts = Counter()
    for done, seed in enumerate(range(first, first + count), 1):
        try:
            problems = faults(seed, counts)
        except Exception as error:  # the generator or the oracle failed, which must not end a long run
            problems = [f"seed {seed}: not checked, {error!r}"]
        counts["reports"] += len(problems)
        for problem in problems:
            print(problem, flush=True)
        if done % 1000 == 0 or done == count:
            print(done, dict(sorted(counts.items())), flush=True)
