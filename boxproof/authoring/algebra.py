"""The computations behind the verbs. SymPy does them, so each answer is only a proposal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import ONE, RELATIONS, add, div, is_op, mul, neg, op, power, rebuilt, substitute, symbols
from .place import TopicError, caller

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
    """`expand`, `factor`, or `simplify`, which takes the shorter of the two."""
    import sympy

    if is_op(term, *RELATIONS, "interval", "tuple"):
        return op(term.head, *(tidied(part, how) for part in term.args))
    bridge = _bridge(*earlier, term)
    value = bridge.to_sympy(term)
    if how == "expand" or (how == "simplify" and value.is_number):
        return bridge.to_term(sympy.expand(value) if how == "expand" else sympy.together(sympy.expand(value)))
    factored = sympy.factor(value)
    candidates = [factored] if how == "factor" else [factored, sympy.together(value), value]
    return min(map(bridge.to_term, candidates), key=lambda candidate: len(latex(candidate)))


def coefficients(polynomial: Term, letter: Term) -> list[Term]:
    """From the highest power down."""
    import sympy

    bridge = _bridge(polynomial, letter)
    try:
        found = sympy.Poly(bridge.to_sympy(polynomial), bridge.to_sympy(letter)).all_coeffs()
    except sympy.PolynomialError:
        raise TopicError(f"{caller()}: {latex(polynomial)} is not a polynomial in {latex(letter)}") from None
    negative = [all(term.could_extract_minus_sign() for term in sympy.Add.make_args(c)) for c in found]
    return [neg(bridge.to_term(-c)) if minus else bridge.to_term(c) for c, minus in zip(found, negative, strict=True)]


def collected(polynomial: Term, letter: Term) -> Term:
    found = coefficients(polynomial, letter)
    powers = [[], [letter], *([power(letter, Num(n))] for n in range(2, len(found)))][: len(found)]
    return total(*(product(c, *factor) for c, factor in zip(found, reversed(powers), strict=True) if c != Num(0)))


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
        if isinstance(name, Sym) and name.sub in _INDICES
    }

    def element(part: Term) -> Term:
        if isinstance(part, Sym) and part.name in rows and part.sub in _INDICES:
            index, value = rows[part.name]
            return rebuilt(
                value,
                lambda inner: Sym(inner.name, part.sub) if isinstance(inner, Sym) and inner.sub == index else inner,
            )
        return part

    others = {name: value for name, value in definitions.items() if isinstance(name, Op) or name.sub not in _INDICES}  # type: ignore[union-attr]
    return substitute(rebuilt(term, element), others)


_INDICES = [(Sym(letter),) for letter in "ijk"]
