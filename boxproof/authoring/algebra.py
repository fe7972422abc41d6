"""The computations behind the verbs. SymPy does them, so each answer is only a proposal."""

from __future__ import annotations

import re
from itertools import permutations
from typing import TYPE_CHECKING, Any

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import ONE, RELATIONS, add, div, is_op, mul, neg, op, power, rebuilt, substitute, symbols, walk
from .place import TopicError, caller
from .premises import INDICES

if TYPE_CHECKING:
    from ..terms.to_sympy import Bridge


def _bridge(*terms: Term) -> Bridge:
    """Letters are taken as positive: that gives the usual answers, and the kernel rejects a wrong one."""
    from ..terms.to_sympy import Bridge

    bridge = Bridge(positive=frozenset(symbols(*terms)))
    for letter in symbols(*terms):
        bridge.symbol(letter)
    return bridge


def tidied(term: Term, how: str, *earlier: Term) -> Term:
    """`expand`, `factor`, or `simplify`, which takes the shortest of a few forms. `earlier` orders the letters."""
    import sympy

    if is_op(term, *RELATIONS, "interval", "tuple"):
        return op(term.head, *(tidied(part, how, *earlier) for part in term.args))
    bridge = _bridge(*earlier, term)
    value = _familiar(bridge.to_sympy(term))
    if how == "expand" or (how == "simplify" and value.is_number):
        return bridge.to_term(sympy.expand(value) if how == "expand" else sympy.together(sympy.expand(value)))
    factored = sympy.factor(value)
    candidates = [factored] if how == "factor" else [factored, sympy.together(value), value, _by_degree(factored)]
    return min(map(bridge.to_term, candidates), key=_length)


def _length(term: Term) -> int:
    return len(re.sub(r"\\left|\\right|[ (){}]", "", latex(term)))


def _familiar(value: Any) -> Any:
    """Undo the kernel's normal forms: it writes p^n as exp(n log p), and a binomial coefficient with Γ."""
    import sympy

    for exponential in sorted(value.atoms(sympy.exp), key=sympy.default_sort_key):
        terms = [term.as_independent(sympy.log, as_Add=False) for term in sympy.Add.make_args(exponential.exp)]
        if all(isinstance(logarithm, sympy.log) for _, logarithm in terms):
            value = value.xreplace({exponential: sympy.Mul(*(log.args[0] ** times for times, log in terms))})
    gammas = sorted(value.atoms(sympy.gamma), key=sympy.default_sort_key)
    for whole, part, rest in permutations(gammas, 3):
        n, k = whole.args[0] - 1, part.args[0] - 1
        if rest.args[0] == n - k + 1 and value.has(whole):
            value = value.xreplace({whole: sympy.binomial(n, k) * part * rest})
    return value


def _by_degree(value: Any) -> Any:
    """Factor the numerator's terms of each degree apart, which finds a + b - (a - b)^2."""
    import sympy

    top, bottom = value.as_numer_denom()
    if not top.is_Add or not top.is_polynomial():
        return value
    groups = sympy.sift(top.args, lambda term: sympy.total_degree(term, *top.free_symbols))
    return sympy.Add(*(sympy.factor(sympy.Add(*group)) for group in groups.values())) / bottom


def coefficients(polynomial: Term, letter: Term) -> list[Term]:
    """From the highest power down."""
    import sympy

    bridge = _bridge(polynomial, letter)
    try:
        found = sympy.Poly(bridge.to_sympy(polynomial), bridge.to_sympy(letter)).all_coeffs()
    except sympy.PolynomialError:
        raise TopicError(f"{caller()}: {latex(polynomial)} is not a polynomial in {latex(letter)}") from None
    signs = [all(term.could_extract_minus_sign() for term in sympy.Add.make_args(c)) for c in found]
    return [neg(bridge.to_term(-c)) if minus else bridge.to_term(c) for c, minus in zip(found, signs, strict=True)]


def collected(polynomial: Term, letter: Term) -> Term:
    found = coefficients(polynomial, letter)
    powers = [ONE, letter, *(power(letter, Num(n)) for n in range(2, len(found)))][: len(found)]
    return total(*(product(c, factor) for c, factor in zip(found, reversed(powers), strict=True) if c != Num(0)))


def factored_in(polynomial: Term, letter: Term) -> Term:
    """Factors, each ordered by powers of the letter."""
    factored = tidied(polynomial, "factor")
    return rebuilt(factored, lambda part: collected(part, letter) if is_op(part, "add") else part)


def discriminant(a: Term, b: Term, c: Term) -> Term:
    return total(power(b.args[0] if is_op(b, "neg") else b, Num(2)), negative(product(Num(4), a, c)))


def negative(term: Term) -> Term:
    return term.args[0] if is_op(term, "neg") else neg(term)


def substituted(term: Term, values: dict[Term, Term]) -> Term:
    """Values put in as by hand: 2nx becomes 2n at x = 1, and 2n · 3 at x = 3. Nothing is worked out."""

    def put(part: Term) -> Term:
        if not is_op(part, "mul") or part.style or part in written:
            return part
        if part.args[0] == ONE and is_op(part.args[1], "add"):
            return part  # 1(1 - 1) still shows the formula that it came from
        inner = (factor.args if is_op(factor, "mul") and not factor.style else [factor] for factor in part.args)
        kept = [factor for factors in inner for factor in factors if factor != ONE]
        runs: list[list[Term]] = []
        for factor in kept:
            is_numeral = isinstance(factor.args[0] if is_op(factor, "pow") else factor, Num)
            if not runs or (is_numeral and not is_op(runs[-1][-1], "binom")):
                runs.append([])
            runs[-1].append(factor)
        joined = tuple(mul(*run) for run in runs)
        return Op("mul", joined, "cdot") if len(joined) > 1 else mul(*joined)

    written = set(walk(term))
    return rebuilt(substitute(term, values), put)


def product(*factors: Term) -> Term:
    """A product without nested brackets or factors of 1, with its sign in front."""
    signs = sum(is_op(factor, "neg") for factor in factors)
    unsigned = (factor.args[0] if is_op(factor, "neg") else factor for factor in factors)
    flat = [part for factor in unsigned for part in (factor.args if is_op(factor, "mul") else [factor]) if part != ONE]
    return neg(mul(*flat)) if signs % 2 else mul(*flat)


def total(*terms: Term) -> Term:
    return add(*(part for term in terms for part in (term.args if is_op(term, "add") else [term])))


def _solutions(value: Term, letter: Term) -> tuple[Bridge, list[Any]]:
    import sympy

    bridge = _bridge(value, letter)
    found = sympy.solve(bridge.to_sympy(value), bridge.to_sympy(letter), check=False, simplify=False)
    return bridge, [sympy.factor(solution) for solution in found]


def ordered_roots(polynomial: Term, letter: Term) -> list[Term]:
    bridge, found = _solutions(polynomial, letter)
    if len(found) != 2:
        raise TopicError(f"{caller()}: {latex(polynomial)} does not have two roots")
    return [
        bridge.to_term(root) for root in sorted(found, key=lambda root: root.subs(dict.fromkeys(root.free_symbols, 1)))
    ]


def solution(equation: Term, letter: Term) -> Term:
    if not is_op(equation, "="):
        raise TopicError(f"{caller()}: only an equation can be solved")
    bridge, found = _solutions(add(equation.args[0], neg(equation.args[1])), letter)
    positive = [candidate for candidate in found if not candidate.is_negative]
    if len(positive) != 1:
        raise TopicError(f"{caller()}: {latex(equation)} has no single solution for {latex(letter)}")
    return bridge.to_term(positive[0])


def conjugated(term: Term) -> Term:
    top, bottom = term.args if is_op(term, "div") else (term, ONE)
    if not is_op(top, "add") or not is_op(top.args[-1], "neg"):
        raise TopicError(f"{caller()}: the numerator of {latex(term)} is not a difference")
    conjugate = add(*top.args[:-1], top.args[-1].args[0])
    return div(tidied(tidied(mul(top, conjugate), "expand"), "factor"), product(bottom, conjugate))


def unfolded(term: Term, definitions: dict[Term, Term]) -> Term:
    """One round of substitution. A definition of D_i also serves D_j."""
    rows = {
        name.name: (name.sub, value)
        for name, value in definitions.items()
        if isinstance(name, Sym) and name.sub in INDICES
    }

    def element(part: Term) -> Term:
        if isinstance(part, Sym) and part.name in rows and part.sub in INDICES:
            index, value = rows[part.name]
            return rebuilt(
                value,
                lambda inner: Sym(inner.name, part.sub) if isinstance(inner, Sym) and inner.sub == index else inner,
            )
        return part

    others = {name: value for name, value in definitions.items() if not (isinstance(name, Sym) and name.sub in INDICES)}
    return substituted(rebuilt(term, element), others)
