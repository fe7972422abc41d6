"""Trees to SymPy and back. SymPy sees only generated names, and its answers are only proposals."""

from fractions import Fraction
from typing import Any

import sympy as sp

from ..errors import BoxproofError
from .arrangement import arranged
from .tree import INFINITY, PI, TWO, E, Num, Op, Sym, Term, add, div, mul, neg, number, op, power

_FUNCTIONS: dict[str, Any] = {
    "abs": sp.Abs, "exp": sp.exp, "log": sp.log, "sin": sp.sin, "cos": sp.cos, "tan": sp.tan, "arctan": sp.atan,
    "arcsin": sp.asin, "arccos": sp.acos, "sinh": sp.sinh, "cosh": sp.cosh, "tanh": sp.tanh, "erf": sp.erf,
    "min": sp.Min, "max": sp.Max, "floor": sp.floor, "ceil": sp.ceiling, "factorial": sp.factorial,
    "binom": sp.binomial, "Gamma": sp.gamma,
}  # fmt: skip
_HEADS = {function: head for head, function in _FUNCTIONS.items()}
_CONSTANTS = {E: sp.E, PI: sp.pi, INFINITY: sp.oo}


class Bridge:
    """Remembers which symbol stands for which part. A part that SymPy lacks becomes a symbol too."""

    def __init__(self, positive: frozenset[Term] = frozenset()) -> None:
        self.positive = positive
        self.symbols: dict[Term, Any] = {}

    def symbol(self, term: Term) -> Any:
        if term not in self.symbols:
            sign = {"positive": True} if term in self.positive else {"real": True}
            self.symbols[term] = sp.Symbol(f"x{len(self.symbols):03}", **sign)
        return self.symbols[term]

    def to_sympy(self, term: Term) -> Any:
        if isinstance(term, Num):
            return sp.Rational(term.digits, 10**term.places)
        if term in _CONSTANTS:
            return _CONSTANTS[term]
        if isinstance(term, Sym) or term.head not in (*_FUNCTIONS, "add", "mul", "neg", "div", "pow", "root", "sum"):
            return self.symbol(term)
        args = [self.to_sympy(argument) for argument in term.args]
        match term.head:
            case "add":
                return sp.Add(*args)
            case "mul":
                return sp.Mul(*args)
            case "neg":
                return -args[0]
            case "div":
                return args[0] / args[1]
            case "pow":
                return args[0] ** args[1]
            case "root":
                return args[0] ** (1 / args[1])
            case "sum":
                return (
                    sp.Sum(args[0], tuple(args[1:])).doit()
                    if args[2].is_Integer and args[3].is_Integer
                    else self.symbol(term)
                )
        return _FUNCTIONS[term.head](*args)

    def to_term(self, value: Any) -> Term:
        """The tree that a person would write for a SymPy expression."""
        return arranged(self._tree(sp.S(value)), list(self.symbols))

    def _tree(self, value: Any) -> Term:
        if value.is_Rational:
            return number(_fraction(value))
        for term, known in (*self.symbols.items(), *_CONSTANTS.items()):
            if value == known:
                return term
        if value.is_Add:
            return add(*map(self._tree, value.args))
        if value.is_Mul or value.is_Pow:
            return self._product(value)
        if value.func in _HEADS:
            return op(_HEADS[value.func], *map(self._tree, value.args))
        raise BoxproofError(f"SymPy's answer holds {value.func.__name__}, which has no place in a formula")

    def _product(self, value: Any) -> Term:
        coefficient, factors = value.as_coeff_mul()
        above: list[Term] = [Num(abs(coefficient.p))] if abs(coefficient.p) != 1 else []
        below: list[Term] = [Num(coefficient.q)] if coefficient.q != 1 else []
        for factor in factors:
            base, exponent = factor.as_base_exp() if factor.is_Pow else (factor, sp.S.One)
            side = below if exponent.is_Rational and exponent < 0 else above
            side.append(self._power(self._tree(base), abs(exponent) if exponent.is_Rational else exponent))
        whole = div(mul(*above), mul(*below)) if below else mul(*above)
        return neg(whole) if coefficient < 0 else whole

    def _power(self, base: Term, exponent: Any) -> Term:
        if exponent == 1:
            return base
        if exponent == sp.S.Half:
            return op("root", base, TWO)
        raised = self._tree(exponent)
        return power(
            base, raised._replace(style="slash") if isinstance(raised, Op) and raised.head == "div" else raised
        )


def _fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))
