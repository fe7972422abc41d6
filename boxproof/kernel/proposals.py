"""Where the kernel asks SymPy for a suggestion. Nothing here is trusted: the caller checks it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..terms import Sym, Term
from ..terms.tree import ONE, TWO, add, div, is_op, op, rebuilt
from .budget import interruptible
from .notation import basic


@lru_cache(maxsize=512)
def antiderivative(integrand: Term, variable: Sym) -> Term | None:
    from sympy import Abs, acosh, asinh, atanh, integrate, log

    def real(f: Any, x: Any) -> Any:
        found = integrate(f, x, conds="none", meijerg=False).rewrite([asinh, acosh, atanh], log)
        return found.replace(log, lambda u: log(Abs(u)))

    def with_erf(part: Term) -> Term:
        return div(add(ONE, op("erf", div(part.args[0], op("root", TWO, TWO)))), TWO) if is_op(part, "Phi") else part

    return _proposed(real, rebuilt(integrand, with_erf), variable)


@lru_cache(maxsize=512)
def antidifference(summand: Term, variable: Sym) -> Term | None:
    from sympy.concrete.gosper import gosper_sum

    return _proposed(gosper_sum, summand, variable)


@lru_cache(maxsize=64)
def integer_solutions(zero: Term, letters: tuple[Sym, ...]) -> list[list[Term]]:
    """A few solutions of a polynomial equation, which may be too large for any search."""
    from sympy import Integer, diophantine

    from ..terms.to_sympy import Bridge

    bridge = Bridge()
    try:
        with interruptible():
            families = diophantine(bridge.to_sympy(zero), syms=[bridge.to_sympy(letter) for letter in letters])
            members = (
                [x.subs(dict.fromkeys(x.free_symbols, Integer(step))).expand() for x in family]
                for family in sorted(families, key=str)
                for step in (0, 1)
            )
            return [[bridge.to_term(x) for x in signed] for member in members for signed in (map(abs, member), member)]
    except Exception:
        return []


def _proposed(method: Callable[[Any, Any], Any], term: Term, variable: Sym) -> Term | None:
    from ..terms.to_sympy import Bridge

    bridge = Bridge()
    try:
        problem = bridge.to_sympy(term), bridge.to_sympy(variable)
        with interruptible():
            answer = method(*problem)
        return rebuilt(bridge.to_term(answer), basic)
    except Exception:  # SymPy fails in many ways, and each only means that there is no suggestion
        return None
