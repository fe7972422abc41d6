"""Trees to JavaScript. Operations keep their written order, and no name from the formula reaches the code."""

from collections.abc import Mapping, Sequence

from ..errors import BoxproofError
from .to_latex import latex
from .tree import TWO, Num, Op, Term, plain

_CONSTANTS = {"e": "Math.E", "pi": "Math.PI", "infinity": "Infinity"}
_FUNCTIONS = frozenset({"abs", "ceil", "exp", "floor", "log", "max", "min", "pow"})
_OPERATORS = {"add": " + ", "mul": " * ", "div": " / "}


def javascript(term: Term, parameters: Sequence[Term]) -> str:
    """An arrow function of the parameters, in their order.

    A parameter may be any part of the formula, such as 1 - p, for a caller that knows that part more accurately.
    """
    identifiers = [f"x{position}" for position in range(len(parameters))]
    names = dict(zip(map(plain, parameters), identifiers, strict=True))
    return f"({', '.join(identifiers)}) => {_expression(plain(term), names)}"


def _expression(term: Term, names: Mapping[Term, str]) -> str:
    """Every operation is bracketed, so JavaScript's precedence never matters."""
    if term in names:
        return names[term]
    if isinstance(term, Num):
        return latex(term)
    if not isinstance(term, Op):
        raise BoxproofError(f"{latex(term)} is not a parameter of the function")
    if term.head in _CONSTANTS:
        return _CONSTANTS[term.head]
    if term.head == "root" and term.args[1] == TWO:
        return f"Math.sqrt({_expression(term.args[0], names)})"
    if term.head not in (*_FUNCTIONS, *_OPERATORS, "neg"):
        raise BoxproofError(f"{latex(term)} has no translation to JavaScript")
    operands = [_expression(operand, names) for operand in term.args]
    if term.head in _FUNCTIONS:
        return f"Math.{term.head}({', '.join(operands)})"
    return f"(-{operands[0]})" if term.head == "neg" else f"({_OPERATORS[term.head].join(operands)})"
