"""What a note says elsewhere that a link may rely on."""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from ..latex.calculus import count_of
from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import (
    MOMENTS,
    ONE,
    ORDERINGS,
    add,
    div,
    is_op,
    is_opaque,
    neg,
    op,
    plain,
    rebuilt,
    substitute,
    symbols,
    walk,
)
from .note import Link
from .reading import Reader
from .rounding import is_arithmetic

NEAREST = 3
MAX_DEPTH = 4
MAX_NODES = 600
_DENSITIES = ("p", "P", r"\Pr", r"\mathrm{p}")
_INDICES = {Sym("i"), Sym("j"), Sym("k")}
COUNTS = [count_of(Sym(index)) for index in "ijk"]


class Equation(NamedTuple):
    name: Term
    value: Term
    link: Link
    stated: Op
    """The equation as the note has it."""

    @property
    def key(self) -> object:
        return family(self.name) if parameters(self.name) else self.name

    @property
    def is_special(self) -> bool:
        """An example's value or a special case, such as z = 2 or p_b = p_c, as opposed to a definition."""
        return (isinstance(self.value, Sym) or not symbols(self.value)) and self.name not in COUNTS

    def applied(self, term: Term) -> Term:
        """A definition of x_i or f(x) also serves x_j or f(y)."""
        letters = parameters(self.name)
        if not letters:
            return substitute(term, {self.name: self.value})

        def instance(part: Term) -> Term:
            if family(part) != family(self.name):
                return part
            values = dict(zip(letters, _arguments(part), strict=True))
            moved = rebuilt(
                self.value,
                lambda x: Sym(x.name, tuple(substitute(i, values) for i in x.sub)) if isinstance(x, Sym) else x,
            )
            return substitute(moved, values)

        return rebuilt(term, instance)


def _arguments(term: Term) -> tuple[Term, ...]:
    return term.sub if isinstance(term, Sym) else term.args[1:] if is_op(term, "call") else ()


def parameters(name: Term) -> tuple[Term, ...]:
    found = _arguments(name)
    if isinstance(name, Sym):
        return found if set(found) <= _INDICES else ()
    is_density = is_op(name, "call") and isinstance(name.args[0], Sym) and name.args[0].name in _DENSITIES
    return found if all(isinstance(x, Sym) for x in found) and len(set(found)) == len(found) and not is_density else ()


def family(term: Term) -> object:
    if isinstance(term, Sym) and term.sub:
        return term.name, len(term.sub)
    return (term.args[0], len(term.args)) if is_op(term, "call") else term


def is_name(term: Term) -> bool:
    """Whether it can be what a definition defines: a letter, f(x), Pr(A), σ², log L."""
    if is_op(term, "pow", "log", "diff"):
        return is_name(term.args[0]) and all(isinstance(part, Num | Sym) for part in term.args[1:])
    if is_opaque(term):
        return not re.search(r"[-+]|\\dots", latex(term))
    return isinstance(term, Sym) or is_op(term, "call", "Pr", *MOMENTS)


def values_put_in(formula: Term, figures: Term) -> dict[Term, Term]:
    """The values that turn s/√n into 10/√25, in case only the prose gives them. Empty if the shapes differ."""
    pairs = list(_matched(plain(formula), plain(figures))) if is_arithmetic(figures) and not is_name(formula) else []
    values = dict(pairs)
    return values if all(is_name(name) and values[name] == value for name, value in pairs) else {}


def _matched(formula: Term, figures: Term) -> Iterator[tuple[Term, Term]]:
    if isinstance(formula, Op) and is_op(figures, formula.head) and len(formula.args) == len(figures.args):
        for pair in zip(formula.args, figures.args, strict=True):
            yield from _matched(*pair)
    elif formula != figures:
        yield formula, figures


def _means(statement: Term, link: Link) -> Iterator[Equation]:
    """Beside a sum over x_i, a bar on x is the mean and n counts the terms, even if the note never says so."""
    letters = symbols(statement)
    for total in dict.fromkeys(part for part in walk(statement) if is_op(part, "sum") and part.args[2] == ONE):
        body, index, _, size = total.args
        if size in COUNTS and index not in symbols(body):
            yield from (Equation(size, n, link, op("=", size, n)) for n in letters if n in (Sym("n"), Sym("N")))
        for element in (letter for letter in symbols(body) if letter.sub == (index,)):
            if (name := Sym(rf"\bar{{{element.name}}}")) in letters:
                value = div(op("sum", element, index, ONE, size), size)
                yield Equation(name, value, link, op("=", name, value))


class Premises:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.equations: dict[object, list[Equation]] = defaultdict(list)
        self.bounds: dict[Term, dict[Term, None]] = defaultdict(dict)

    def survey(self) -> Iterator[None]:
        head: Term | None = None
        for link in self.reader.note.links:
            if link.number % 500 == 0:
                yield
            statement = self.reader.statement(link)
            if link.index == 0:
                head = statement and plain(statement.args[0])
            if statement is None:
                continue
            left, right = map(plain, statement.args)
            if statement.head in ("=", r"\coloneqq", r"\equiv") and head is not None:
                if link.index == 0 or (link.index == len(link.chain.signs) - 1 and is_name(head)):
                    self._add(head, right, link)
                if link.index and isinstance(left, Sym) and isinstance(right, Sym):  # a = b = c
                    self._add(left, right, link)
            elif (
                statement.head in ORDERINGS and len(letters := symbols(statement)) == 1 and letters[0] in (left, right)
            ):
                self.bounds[letters[0]][statement] = None
            else:
                head = None

    def _add(self, left: Term, right: Term, link: Link) -> None:
        forms = [(left, right), *([(right, left)] if isinstance(right, Sym) and not isinstance(left, Sym) else [])]
        if is_op(left, "add") and isinstance(left.args[-1], Sym):  # p + q = 1
            forms.append((left.args[-1], add(right, *map(neg, left.args[:-1]))))
        for name, value in forms:
            if symbols(name) and name not in walk(value) and name not in (Sym("i"), Sym("j")):
                equation = Equation(name, value, link, op("=", left, right))
                self.equations[equation.key].append(equation)

    def near(self, key: object, link: Link) -> list[Equation]:
        """The nearest different equations for a name, the earlier ones first. A chain never justifies itself."""
        found = self.equations.get(key, [])
        middle = bisect_left(found, link.number, key=lambda equation: equation.link.number)
        nearby = [*reversed(found[max(middle - 8, 0) : middle]), *found[middle : middle + 4]]
        distinct: dict[Term, Equation] = {}
        for equation in nearby:
            if equation.link.chain is not link.chain:
                distinct.setdefault(equation.value, equation)
        return list(distinct.values())[:NEAREST]

    def rewritings(self, statement: Op, link: Link, limit: int) -> Iterator[tuple[Op, tuple[Equation, ...]]]:
        """The statement with ever more of the note's equations put in, the fewest first."""
        start = plain(statement)
        queue: deque[tuple[Term, tuple[Equation, ...]]] = deque([(start, ())])
        seen = {start}
        while queue:
            current, used = queue.popleft()
            usable = self._usable(current, link) if len(used) < MAX_DEPTH else []
            everything = list({equation.name: equation for equation in reversed(usable)}.values())
            for group in [*([equation] for equation in usable), *([everything] if len(everything) > 1 else [])]:
                rewritten = current
                for equation in group:
                    rewritten = equation.applied(rewritten)
                if rewritten not in seen and isinstance(rewritten, Op) and sum(1 for _ in walk(rewritten)) < MAX_NODES:
                    seen.add(rewritten)
                    queue.append((rewritten, (*used, *group)))
                    yield rewritten, (*used, *group)
                    if len(seen) > limit:
                        return

    def _usable(self, statement: Term, link: Link) -> list[Equation]:
        """A special case serves only a link that visibly uses it, by losing that name from one side."""
        sides = [
            {key for part in walk(side) for key in (part, family(part))} for side in getattr(statement, "args", ())
        ]
        keys = dict.fromkeys(key for part in walk(statement) for key in (part, family(part)) if key in self.equations)
        found = [equation for key in keys for equation in self.near(key, link)]
        found += [mean for mean in _means(statement, link) if mean.name not in keys]
        return [e for e in found if not e.is_special or not all(e.key in side for side in sides)]
