"""The expression tree. It holds a formula as written: nothing cancels, reduces or moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeGuard


class Num(NamedTuple):
    """A decimal without a sign: 0.50 has the digits 50 and two places."""

    digits: int
    places: int = 0

    @property
    def value(self) -> Fraction:
        return Fraction(self.digits, 10**self.places)


class Sym(NamedTuple):
    """A letter or a name, spelt in LaTeX, with its subscripts."""

    name: str
    sub: tuple[Term, ...] = ()


class Op(NamedTuple):
    """An operation. `style` records notation that has no meaning, such as a/b for a fraction."""

    head: str
    args: tuple[Term, ...] = ()
    style: str = ""


Term: TypeAlias = Num | Sym | Op

ZERO, ONE, TWO = Num(0), Num(1), Num(2)
E, PI, INFINITY = Op("e"), Op("pi"), Op("infinity")
INTEGERS = Op("integers")
OPAQUE = Sym("")
"""Applied to a phrase, it makes a quantity of which nothing is known but the text."""

ORDERINGS = frozenset({"<", "<=", ">", ">="})
COMPARISONS = ORDERINGS | {"=", "!="}
RELATIONS = COMPARISONS | {"approx", "in", "sim"}
CONNECTIVES = frozenset({"and", "or", "not", "implies", "iff"})
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
MOMENTS = frozenset({"E", "Var", "Cov"})
LIMITS = frozenset({"limit", "limit_above", "limit_below"})
# Their arguments are the body, the variable that is bound in it, and then the range.
BINDERS = LIMITS | {"sum", "prod", "integral", "union", "for_integers", "for_reals"}
# Hypotheses that describe random variables. A law, `K \sim ...`, is one too.
DECLARATIONS = frozenset({"random", "independent", "iid", "exchangeable"})


def op(head: str, *args: Term) -> Op:
    return Op(head, args)


def number(value: Fraction | int) -> Term:
    size: Term = Num(abs(value.numerator))
    if value.denominator != 1:
        size = div(size, Num(value.denominator))
    return neg(size) if value < 0 else size


def neg(term: Term) -> Op:
    return Op("neg", (term,))


def add(*terms: Term) -> Term:
    return Op("add", terms) if len(terms) > 1 else terms[0] if terms else ZERO


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def mul(*factors: Term) -> Term:
    return Op("mul", factors) if len(factors) > 1 else factors[0] if factors else ONE


def div(numerator: Term, denominator: Term) -> Op:
    return Op("div", (numerator, denominator))


def power(base: Term, exponent: Term) -> Op:
    return Op("pow", (base, exponent))


def conjunction(parts: Iterable[Term]) -> Term:
    found = tuple(parts)
    return found[0] if len(found) == 1 else Op("and", found)


def conjuncts(term: Term) -> list[Term]:
    if is_op(term, "and"):
        return [leaf for part in term.args for leaf in conjuncts(part)]
    return [term]


def is_op(term: Term, *heads: str) -> TypeGuard[Op]:
    return isinstance(term, Op) and term.head in heads


def is_statement(term: Term) -> TypeGuard[Op]:
    """Whether the term is true or false, as opposed to a quantity."""
    return is_op(term, *RELATIONS, *CONNECTIVES, *DECLARATIONS)


def walk(term: Term) -> Iterator[Term]:
    """The term and all its parts, outermost first. Subscripts count as part of a name."""
    pending = [term]
    while pending:
        part = pending.pop()
        yield part
        if isinstance(part, Op):
            pending.extend(reversed(part.args))


def is_larger(term: Term, nodes: int) -> bool:
    """It stops counting there, since a tree that shares its parts can be too large to walk."""
    return next(islice(walk(term), nodes, None), None) is not None


def is_opaque(term: Term) -> TypeGuard[Op]:
    return is_op(term, "call") and term.args[0] == OPAQUE


def opaque_parts(*terms: Term) -> list[Term]:
    """Their phrases, in order of appearance."""
    return list(dict.fromkeys(part.args[1] for term in terms for part in walk(term) if is_opaque(part)))


def heads(*terms: Term) -> set[str]:
    return {part.head for term in terms for part in walk(term) if isinstance(part, Op)}


def symbols(*terms: Term) -> list[Sym]:
    """The free symbols in order of appearance. The name of a function is not one."""
    found: dict[Sym, None] = {}

    def visit(term: Term, bound: tuple[Term, ...]) -> None:
        if isinstance(term, Sym):
            if term not in bound:
                found[term] = None
        elif isinstance(term, Op):
            rest = term.args[1:] if term.head == "call" else term.args
            if term.head in BINDERS:
                visit(rest[0], (*bound, rest[1]))
                rest = rest[2:]
            for part in rest:
                visit(part, bound)

    for term in terms:
        visit(term, ())
    return list(found)


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to every part, innermost first."""
    if isinstance(term, Op) and term.args:
        term = Op(term.head, tuple(rebuilt(part, change) for part in term.args), term.style)
    return change(term)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free occurrences, all at once. A binder may capture letters of the new parts."""
    if term in values:
        return values[term]
    if not isinstance(term, Op):
        return term
    args = term.args
    kept: tuple[Term, ...] = args[:1] if term.head == "call" else ()
    if term.head in BINDERS:
        inner = {old: new for old, new in values.items() if args[1] not in symbols(old)}
        kept = (substitute(args[0], inner), args[1])
    return Op(term.head, (*kept, *(substitute(part, values) for part in args[len(kept) :])), term.style)


def plain(term: Term) -> Term:
    """The term without its styles, so that equal formulas compare equal."""
    return rebuilt(term, lambda part: Op(part.head, part.args) if isinstance(part, Op) else part)


def with_sign(term: Term, sign: str) -> Term:
    """The upper ("+") or lower ("-") reading of a formula with ±, which turns p_± into p_+ or p_-."""

    def choose(part: Term) -> Term:
        if is_op(part, "pm", "mp"):
            return part.args[0] if (part.head == "pm") == (sign == "+") else neg(part.args[0])
        if isinstance(part, Sym) and part.sub == (Sym(r"\pm"),):
            return Sym(part.name, (Sym(sign),))
        return part

    return rebuilt(term, choose)


def both_signs(term: Term) -> list[Term]:
    """The lower and upper readings, or the term alone if it has no ±."""
    return list(dict.fromkeys(with_sign(term, sign) for sign in "-+"))
