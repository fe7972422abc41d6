"""Formulas to Python functions, through `sympy.lambdify`.

SymPy would reorder sums and products, which undoes a stable form. So it is handed each written
operator as an opaque function, and a dialect says how that operator is spelt in Python.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import sympy

from boxproof import BoxproofError
from boxproof.terms import Num, Op, Term

from .primitives import in_primitives

_PYTHON = {
    "add": "({} + {})", "sub": "({} - {})", "mul": "({} * {})", "div": "({} / {})", "neg": "(-{})", "abs": "abs({})",
    "whole_power": "({}**{})", "=": "({} == {})", "!=": "({} != {})", "<": "({} < {})", "<=": "({} <= {})",
    ">": "({} > {})", ">=": "({} >= {})", "and": "({} and {})", "cases": "({} if {} else {})",
    "is_integer": "({} % 1 == 0)",
}  # fmt: skip


class Dialect(NamedTuple):
    """One kind of arithmetic. An operator that neither field names is spelt as Python spells it."""

    functions: Mapping[str, Callable[..., Any]]
    spellings: Mapping[str, str] = {}
    shares_parts: bool = True
    """Whether a repeated part is computed once, in advance, even if it stands in a case that is not chosen."""


def lambdified(arguments: Iterable[Term], answer: Term, dialect: Dialect) -> Callable[..., Any]:
    """A function of the arguments. No text from a topic enters its source: every name is generated."""
    symbols = {letter: sympy.Symbol(f"argument{place}") for place, letter in enumerate(arguments)}
    spellings = _PYTHON | {head: f"{head}(*)" for head in dialect.functions} | {**dialect.spellings, "tuple": "(*,)"}

    @cache
    def opaque(term: Term) -> Any:
        if isinstance(term, Num):
            return sympy.Integer(term.digits)
        if not isinstance(term, Op):
            return symbols[term]
        if term.head not in spellings:
            raise BoxproofError(f"numeric has no way to compute {term.head}")
        return sympy.Function(term.head)(*map(opaque, term.args))

    def source(value: Any) -> str:
        if not value.args:
            return str(value)
        spelling, parts = spellings[value.func.__name__], [source(part) for part in value.args]
        return spelling.format(*parts) if "{" in spelling else spelling.replace("*", ", ".join(parts))

    return sympy.lambdify(  # type: ignore[no-any-return]
        list(symbols.values()),
        opaque(in_primitives(answer)),
        modules=[dict(dialect.functions)],
        printer=source,
        cse=dialect.shares_parts,
        use_imps=False,
        docstring_limit=0,
    )
