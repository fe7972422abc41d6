"""Expectations and covariances, from the axioms in `model.AXIOMS`.

Linearity splits a mean into means of monomials. Those factor only where independence is declared,
lose their index only where the rows have one law, and get a value only from a declared law.
"""

from functools import cache
from itertools import combinations
from itertools import product as choices

from ...terms import Num, Op, Term
from ...terms.tree import MOMENTS, is_op, mul, op, substitute, walk
from ..algebra.context import Context, rule
from ..algebra.polynomial import UNIT, Atom, Monomial, Poly, falling, product, total
from ..model import Law, Model, name, row
from .powers import delta

MAX_ORDER = 12


@rule("E")
def expectation_rule(context: Context, term: Op) -> Poly:
    return expectation(context, context.normal(term.args[0]))


@rule("Cov")
def covariance(context: Context, term: Op) -> Poly:
    x, y = map(context.normal, term.args)
    return expectation(context, x * y) - expectation(context, x) * expectation(context, y)


def expectation(context: Context, value: Poly) -> Poly:
    groups = value.collect(lambda atom: context.model.is_random(atom.term))
    # A mean that is only assumed to exist is kept whole: its pieces might not have one.
    wild = {m: c for m, c in groups.items() if not all(_is_tame(context.model, atom, exponent) for atom, exponent in m)}
    found = total(c * _of_monomial(context, m) for m, c in groups.items() if m not in wild)
    if not wild:
        return found
    scale, rest = UNIT, total(c * Poly({m: 1}) for m, c in wild.items())
    if len(wild) == 1 and context.holds(next(iter(wild.values())), "!="):
        [(monomial, scale)] = wild.items()
        rest = Poly({monomial: 1})
    return found + scale * context.opaque(op("E", rest.term), rest)


def _is_tame(model: Model, atom: Atom, exponent: object = 1) -> bool:
    """Whether the power has all moments, as a polynomial in the random variables has."""
    if not model.is_random(atom.term):
        return True
    if exponent not in range(1, MAX_ORDER + 1):
        return False
    inner = (pair for monomial in atom.args[0].terms for pair in monomial) if atom.kind in ("sum", "abs") else None
    finite = atom.kind == "abs" or len(atom.args) == 3
    return (
        model.variables(atom.term) == [atom.term]
        if inner is None
        else finite and all(_is_tame(model, *pair) for pair in inner)
    )


def _of_monomial(context: Context, monomial: Monomial) -> Poly:
    model, value = context.model, Poly({monomial: 1})
    if not monomial:
        return UNIT
    for atom, _ in monomial:
        if is_op(atom.term, "sum"):
            body, *span = atom.term.args
            rest = Poly({tuple((a, e - (a == atom)) for a, e in monomial if e - (a == atom)): 1})
            index = context.fresh()
            mean = op("E", mul(substitute(body, {span[0]: index}), rest.term))
            return context.normal(op("sum", mean, index, *span[1:]))
    variables = model.variables(value.term)
    if any(atom.kind == "abs" and "sum" in {a.kind for a in atom.args[0].nested_atoms()} for atom, _ in monomial):
        return context.atom("E", value)
    names = frozenset(map(name, variables))
    rows = list(dict.fromkeys(map(row, variables)))
    in_rows = all(len(found) == 1 for found in rows)
    independent_rows = in_rows and any(names <= group for group in model.independent_rows)
    exchangeable = in_rows and any(names <= group for group in model.exchangeable_rows)
    if independent_rows or exchangeable:
        for (i,), (j,) in combinations(rows, 2):
            if not context.entails(op("!=", i, j)):
                return _same_row_or_not(context, value, i, j)
    separable = {name} if any(names <= group for group in model.independent) else set()
    for key in [*separable, *([row] if independent_rows else [])]:
        if (
            parts := _separated(monomial, [{key(v) for v in model.variables(a.term)} for a, _ in monomial])
        ) is not None:
            return product(_of_monomial(context, part) for part in parts)
    if (law := model.law_of(variables)) and all(atom.term in variables for atom, _ in monomial):
        return _multinomial_moment(context, law, monomial)
    if exchangeable:
        numbers = {found: Num(position + 1) for position, found in enumerate(rows)}
        renamed: dict[Term, Term] = {v: op("call", name(v), numbers[row(v)]) for v in variables}
        renamed |= {part: part for part in walk(value.term) if is_op(part, *MOMENTS, "Pr")}  # these keep their rows
        value = context.normal(substitute(value.term, renamed))
    return context.atom("E", value)


def _same_row_or_not(context: Context, value: Poly, i: Term, j: Term) -> Poly:
    """δ picks the case. Both means are defined in either case, being those of polynomials."""
    variables = context.model.variables(value.term)
    merged = substitute(value.term, {v: op("call", name(v), i) for v in variables if row(v) == (j,)})
    same = context.normal(op("E", merged))
    if context.entails(op("=", i, j)):
        return same
    apart = context.assuming(op("!=", i, j)).normal(op("E", value.term))
    return apart + delta(context, context.normal(i) - context.normal(j)) * (same - apart)


def _separated(monomial: Monomial, keys: list[set[object]]) -> tuple[Monomial, Monomial] | None:
    """Two factors that have no key in common."""
    reached = set(keys[0])
    for _ in keys:
        reached = reached.union(*(found for found in keys if found & reached))
    first = tuple(pair for pair, found in zip(monomial, keys, strict=True) if found & reached)
    return (first, tuple(pair for pair in monomial if pair not in first)) if len(first) < len(monomial) else None


def _multinomial_moment(context: Context, law: Law, monomial: Monomial) -> Poly:
    """The mean of a product of falling powers of counts is n(n-1)... times the powers of their chances."""
    chances = [context.normal(law.chances[law.counts.index(name(atom.term))]) for atom, _ in monomial]
    exponents = [int(exponent) for _, exponent in monomial]
    return total(
        falling(context.normal(law.trials), sum(orders))
        * product(p**j * _stirling(exponent, j) for p, exponent, j in zip(chances, exponents, orders, strict=True))
        for orders in choices(*(range(1, exponent + 1) for exponent in exponents))
    )


@cache
def _stirling(n: int, k: int) -> int:
    """The coefficient of the k-th falling power in x^n."""
    return int(n == k) if 0 in (n, k) else k * _stirling(n - 1, k) + _stirling(n - 1, k - 1)
