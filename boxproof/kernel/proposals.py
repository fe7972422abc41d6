"""Where the kernel asks SymPy for a suggestion. Nothing here is trusted: the caller checks it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..terms import Sym, Term
from ..terms.tree import rebuilt
from .budget import interruptible
from .notation import basic


@lru_cache(maxsize=512)
def antiderivative(integrand: Term, variable: Sym) -> Term | None:
    from sympy import integrate

    return _proposed(lambda f, x: integrate(f, x, conds="none", meijerg=False), integrand, variable)


@lru_cache(maxsize=512)
def antidifference(summand: Term, variable: Sym) -> Term | None:
    from sympy.concrete.gosper import gosper_sum

    return _proposed(gosper_sum, summand, variable)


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
