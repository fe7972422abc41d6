"""What is known at one place in a proof, and the normal forms that this knowledge allows.

Every term that a context normalises is defined there. Callers see to that: they assume or prove a
term's conditions before they pass it in.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import TypeVar

from ...terms import Num, Op, Sym, Term
from ...terms.tree import COMPARISONS, INTEGERS, NEGATED, conjuncts, is_op, op, sub, substitute, symbols
from ..budget import GiveUp
from ..definedness import conditions, scope
from ..model import Model, Schema
from . import lemmas
from .integers import Integers
from .polynomial import Atom, Poly, unknown
from .signs import Signs
from .solver import FALSE, SIGNS, TRUE, Answer, Formula, compare, connect, connected, proposition, solve

SIGN_SECONDS = 0.25
MAX_CHILDREN = 128
FRESH = "§"

Rule = Callable[["Context", Op], Poly]
RULES: dict[str, Rule] = {}
TESTS: dict[str, Callable[[Context, Op], Formula]] = {}
_Registered = TypeVar("_Registered")

_CONNECTIVES = {"and": "and", "or": "or", "not": "not", "implies": "=>", "iff": "="}
# Atoms that an equation may eliminate, the best choice first.
_SOLVABLE = ("variable", "call", "sum", "prod", "integral", "E", "Pr", "gamma", "exp")


def _registrar(table: dict[str, _Registered]) -> Callable[..., Callable[[_Registered], _Registered]]:
    def register(*heads: str) -> Callable[[_Registered], _Registered]:
        return lambda function: (table.update(dict.fromkeys(heads, function)), function)[1]

    return register


rule = _registrar(RULES)
"""Marks the function that normalises quantities with these heads."""
test = _registrar(TESTS)
"""Marks the function that turns statements with these heads into formulas."""


class Context:
    def __init__(self, model: Model, schemas: tuple[Schema, ...] = ()) -> None:
        self.model, self.schemas = model, schemas
        self.depth = 0
        self.facts: dict[Term, None] = {}
        self.formulas: dict[Formula, None] = {}
        self.integers = Integers()
        self.signs = Signs()
        self.solved: dict[Atom, Term] = {}
        self.unsettled: dict[Term, None] = {}
        """Facts that may simplify once more is known."""
        self.ranges: list[Atom] = []
        """The sums and products met so far, to which later ones with nearly the same range are related."""
        self._forget()

    def _forget(self) -> None:
        self._normal: dict[Term, Poly] = {}
        self._holds: dict[tuple[Poly, str], bool] = {}
        self._children: dict[tuple[object, ...], Context] = {}
        self._busy: set[object] = set()
        self.witnessed = False
        """Whether a point has been found at which all the facts hold."""

    # Adding knowledge

    def assuming(self, *facts: Term, deeper: int = 0) -> Context:
        """A context in which these statements are also defined and true."""
        new = [
            f for fact in facts for part in conjuncts(fact) for f in (*conditions(part), part) if f not in self.facts
        ]
        if not new and not deeper:
            return self
        key = (*new, deeper)
        if key not in self._children:
            child = copy.copy(self)
            for name in ("facts", "formulas", "integers", "signs", "solved", "ranges"):
                setattr(child, name, copy.copy(getattr(self, name)))
            child._forget()
            child.unsettled = {}
            child.depth += deeper
            for fact in sorted(dict.fromkeys(new), key=_simplest_first):
                child.facts[fact] = None
                child._learn(fact)
            for fact in list(self.unsettled):
                child._learn(fact)
            if len(self._children) >= MAX_CHILDREN:  # a root context lives as long as the process
                del self._children[next(iter(self._children))]
            self._children[key] = child
        return self._children[key]

    def entering(self, binder: Op) -> tuple[Context, Sym, Term]:
        """The context inside a binder, a fresh variable that runs over its range, and the body there."""
        variable = self.fresh()
        body = substitute(binder.args[0], {binder.args[1]: variable})
        kind = "for_reals" if binder.head in ("integral", "for_reals") else "for_integers"
        everywhere = (fact.args for fact in self.facts if is_op(fact, kind) and fact.args[2:] == binder.args[2:])
        known = [substitute(statement, {letter: variable}) for statement, letter, *_ in everywhere]
        return self.assuming(*scope(binder, variable), *known, *conditions(body), deeper=1), variable, body

    def fresh(self) -> Sym:
        return Sym(f"{FRESH}{self.depth + 1}")

    @property
    def innermost(self) -> Sym:
        return Sym(f"{FRESH}{self.depth}")

    def can_ask(self, question: Term) -> bool:
        """Whether a question has a meaning here: it mentions no variable of a binder further in."""
        return all(
            not letter.name.startswith(FRESH) or int(letter.name[1:]) <= self.depth for letter in symbols(question)
        )

    def _learn(self, fact: Term) -> None:
        if not is_op(fact, *COMPARISONS, *_CONNECTIVES, "in", "untied"):
            return
        try:
            if fact.head == "in" and (atom := self.normal(fact.args[0]).atom):
                self.integers.add(atom)
            formula = self.formula(fact)
            self.formulas[formula] = None
            if fact.head in COMPARISONS:
                self.signs.learn(self.normal(sub(*fact.args)), fact.head)
            if any(
                inner.question and inner.kind != "abs"
                for atom in formula.atoms
                for inner in Poly.of(atom).nested_atoms()
            ):
                self.unsettled[fact] = None
            eliminated = self._eliminate(self.normal(sub(*fact.args))) if fact.head == "=" else None
        except GiveUp:
            return  # a fact may always be ignored
        self._normal, self._holds = {}, {key: True for key, known in self._holds.items() if known}
        if eliminated:
            for earlier in [other for other in self.facts if other is not fact and not is_op(other, "=")]:
                self._learn(earlier)

    def _eliminate(self, zero: Poly) -> Atom | None:
        """Solve an equation for one atom, which from now on is replaced by the solution."""
        numerator = zero.fraction[0]
        candidates = [atom for atom in numerator.atoms if atom.kind in _SOLVABLE and atom not in self.solved]
        for atom in sorted(candidates, key=self._preference):
            groups = numerator.collect(atom.__eq__)
            slope, rest = groups.pop(((atom, 1),), None), groups.pop((), Poly.of(0))
            if slope is None or groups or any(_holds_inside(other, atom) for other in numerator.atoms):
                continue
            if not self.holds(slope, "!="):
                continue
            solution = -rest / slope
            loses_integrality = atom in self.integers and not self.is_integer(solution)
            if loses_integrality or self.model.is_random(solution.term) > self.model.is_random(atom.term):
                continue
            self.solved[atom] = solution.term
            return atom
        return None

    def _preference(self, atom: Atom) -> tuple[bool, bool, bool, int]:
        is_outer = atom.kind == "variable" and atom.term != self.innermost
        return (
            atom in self.integers,
            atom.kind not in ("sum", "prod"),
            is_outer and self.depth > 0,
            _SOLVABLE.index(atom.kind),
        )

    def instantiate(self, element: Op) -> None:
        """Apply the hypotheses about every x_i to this element of the sequence."""
        if "instantiating" not in self._busy:
            self._busy.add("instantiating")
            try:
                for instance in (found for schema in self.schemas for found in schema.instances(element)):
                    if self.entails(*conditions(instance)):  # a_i > 1/i says nothing of a_0
                        for fact in conjuncts(instance):
                            self._learn(fact)
            finally:
                self._busy.discard("instantiating")

    # Normal forms

    def normal(self, term: Term) -> Poly:
        found = self._normal.get(term)
        if found is None:
            if isinstance(term, Num):
                found = Poly.of(term.value)
            elif isinstance(term, Sym):
                found = self.value(unknown(term))
            elif term.head in RULES:
                try:
                    found = RULES[term.head](self, term)
                except StopIteration as error:  # inside map() it would silently cut a sum short
                    raise RuntimeError("a rule ran out of items") from error
            else:
                raise GiveUp(f"no rule applies to {term.head}")
            self._normal[term] = found
        return found

    def value(self, atom: Atom) -> Poly:
        if atom not in self.solved or atom in self._busy:
            return Poly.of(atom)
        self._busy.add(atom)
        try:
            return self.normal(self.solved[atom])
        finally:
            self._busy.discard(atom)

    def atom(self, kind: str, *args: Poly, question: Term | None = None) -> Poly:
        """The function `kind` of these arguments."""
        return self.opaque(op(kind, *(argument.term for argument in args)), *args, question=question, kind=kind)

    def opaque(self, term: Op, *args: Poly, question: Term | None = None, kind: str = "opaque") -> Poly:
        return self.value(Atom(kind, term, args, question))

    def at(self, value: Poly, variable: Sym, point: Poly) -> Poly:
        """A normal form from inside a binder, at a point of that binder's range."""
        return self.normal(substitute(value.term, {variable: point.term}))

    # Questions

    def formula(self, statement: Term) -> Formula:
        if not isinstance(statement, Op):
            raise GiveUp("a quantity is neither true nor false")
        if statement.head in _CONNECTIVES:
            return connect(_CONNECTIVES[statement.head], *map(self.formula, statement.args))
        if statement.head in COMPARISONS:
            return self.integers.comparison(self.normal(sub(*statement.args)), statement.head)
        if statement.head == "in" and statement.args[1] == INTEGERS:
            value = self.normal(statement.args[0])
            if self.integers.include(value):
                return TRUE
            return proposition(Atom("integer", value.term, (value,))) if value.atoms else FALSE
        if statement in self.facts and statement.head != "untied":
            return TRUE
        if statement.head in TESTS:
            return TESTS[statement.head](self, statement)
        raise GiveUp(f"no rule applies to {statement.head}")

    def holds(self, value: Poly, relation: str) -> bool:
        """Whether value ⋈ 0 is certain. False only means that it could not be shown."""
        if value.constant is not None:
            return compare(value, relation) == TRUE
        key = (value, relation)
        if key not in self._holds:
            signs = self.signs.of(value)
            self._holds[key] = signs <= SIGNS[relation] or (
                not signs.isdisjoint(SIGNS[relation])
                and self.satisfy(self.integers.comparison(value, NEGATED[relation])).impossible
            )
        return self._holds[key]

    def entails(self, *statements: Term) -> bool:
        """Whether the statements are certainly defined and true."""
        parts = (part for statement in statements for part in (*conditions(statement), statement))
        return all(part in self.facts or self.satisfy(self.denial(part)).impossible for part in parts)

    def denial(self, statement: Term) -> Formula:
        """The formula for "not statement", with the sharper form of integer comparisons."""
        if is_op(statement, *COMPARISONS):
            is_plain = self.signs.of(self.normal(sub(*statement.args))) <= SIGNS[statement.head]
            return FALSE if is_plain else self.formula(op(NEGATED[statement.head], *statement.args))
        formula = self.formula(statement)
        return FALSE if formula == TRUE else connect("not", formula)

    def satisfy(
        self, *goals: Formula, seconds: float = SIGN_SECONDS, whole: bool = False, model: bool = False
    ) -> Answer:
        """Ask z3 whether the goals can hold here. With `whole`, it is told which atoms are integers."""
        if FALSE in goals:
            return Answer(impossible=True)
        formulas = [*goals, *(self.formulas if model or goals == (TRUE,) else connected(goals, self.formulas))]
        formulas += lemmas.about({atom for formula in formulas for atom in formula.atoms})
        atoms = {atom for formula in formulas for atom in formula.atoms}
        integers = {atom for atom in atoms if self.integers.include_atom(atom)} if whole else set()
        return solve(formulas, seconds, integers, (lambda atom: atom.kind == "variable") if model else None)

    def is_integer(self, value: Poly) -> bool:
        if self.integers.include(value):
            return True
        stated = any(atom.kind == "integer" for formula in self.formulas for atom in formula.atoms)
        return stated and self.entails(op("in", value.term, INTEGERS))


def _holds_inside(outer: Atom, inner: Atom) -> bool:
    if outer == inner:
        return False
    if inner.kind == "variable":
        return inner.term in outer.symbols
    return any(inner in argument.nested_atoms() for argument in outer.args)


def _simplest_first(fact: Term) -> int:
    """Learn of integers and plain bounds first, since they simplify the other facts."""
    if is_op(fact, "in"):
        return 0
    return 1 if is_op(fact, *COMPARISONS) and not any(isinstance(side, Op) for side in fact.args) else 2
