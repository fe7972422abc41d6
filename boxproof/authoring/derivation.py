"""The verbs of a derivation. They compute and record steps; the kernel checks each step afterwards."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..kernel import computed
from ..terms import Op, Sym, Term, latex
from ..terms.tree import (
    COMPARISONS,
    TWO,
    ZERO,
    add,
    both_signs,
    div,
    is_op,
    is_statement,
    mul,
    op,
    power,
    sub,
    substitute,
    with_sign,
)  # fmt: skip
from . import algebra
from .place import Place, TopicError, caller
from .premises import Premise, names, relevant

if TYPE_CHECKING:
    from .result import Result

Formula = str | Term


class Step(NamedTuple):
    """The line before, then `relation`, then `term`."""

    relation: str
    term: Term
    reason: str
    place: Place


class Calculation:
    """A chain of quantities or of statements. Each method adds one line and returns the chain."""

    def __init__(self, derivation: Derivation, start: Term, reason: str = "") -> None:
        self.derivation, self.start, self.reason = derivation, start, reason
        self.place = caller()
        self.steps: list[Step] = []

    @property
    def last(self) -> Term:
        return self.steps[-1].term if self.steps else self.start

    @property
    def latex(self) -> str:
        """The last line."""
        return latex(self.last)

    def then(self, relation: str, line: Formula, reason: str) -> Calculation:
        term = self.derivation.read(line)
        if {is_statement(self.last), is_statement(term)} != {relation in ("iff", "implies")}:
            raise TopicError(f"{caller()}: use iff and implies between relations, and eq, le, ... between quantities")
        if term != self.last or relation not in ("=", "iff"):
            self.steps.append(Step(relation, term, reason, caller()))
        return self

    def eq(self, line: Formula, reason: str = "") -> Calculation:
        return self.then("=", line, reason)

    def le(self, line: Formula, reason: str = "") -> Calculation:
        return self.then("<=", line, reason)

    def lt(self, line: Formula, reason: str = "") -> Calculation:
        return self.then("<", line, reason)

    def ge(self, line: Formula, reason: str = "") -> Calculation:
        return self.then(">=", line, reason)

    def gt(self, line: Formula, reason: str = "") -> Calculation:
        return self.then(">", line, reason)

    def iff(self, line: Formula, reason: str = "") -> Calculation:
        return self.then("iff", line, reason)

    def implies(self, line: Formula, reason: str = "") -> Calculation:
        return self.then("implies", line, reason)

    def unfold(self, letters: str = "", reason: str = "by definition") -> Calculation:
        """Replace defined names, or only those listed, by what they stand for."""
        chosen = names(*self.derivation.topic.read_list(letters)) if letters else None
        definitions = self.derivation.definitions(self.last)
        values = {name: value for name, value in definitions.items() if chosen is None or names(name) <= chosen}
        return self._rewritten(algebra.unfolded(self.last, values), reason)

    def rewrite(self, result: Result, reason: str = "") -> Calculation:
        """Replace a result's left side by its right side."""
        self.derivation.use(result)
        return self._rewritten(
            algebra.substituted(self.last, {result.lhs: result.rhs}), reason or result.short_name.replace("_", " ")
        )

    def compute(self, reason: str = "") -> Calculation:
        """Work out moments, probabilities, sums, derivatives, integrals and limits from the premises."""
        value = self.derivation.value_of(self.last)
        return self.eq(self.derivation.tidied(value, "simplify", self.last), reason or _reason_for(self.last))

    def simplify(self, reason: str = "simplify") -> Calculation:
        return self._rewritten(self.derivation.tidied(self.last, "simplify"), reason)

    def expand(self, reason: str = "expand") -> Calculation:
        return self._rewritten(self.derivation.tidied(self.last, "expand"), reason)

    def factor(self, reason: str = "factor") -> Calculation:
        return self._rewritten(self.derivation.tidied(self.last, "factor"), reason)

    def collect(self, letter: str, reason: str = "") -> Calculation:
        """Order by powers of a letter. In a relation, everything first moves to the left."""
        variable, last = self.derivation.read(letter), self.last
        if is_op(last, *COMPARISONS):
            collected: Term = op(last.head, algebra.collected(sub(*last.args), variable), ZERO)
        else:
            collected = algebra.collected(last, variable)
        return self._rewritten(collected, reason or f"collect powers of ${letter}$")

    def conjugate(self, reason: str = "multiply by the conjugate") -> Calculation:
        """Move a difference with a root from the numerator to the denominator."""
        return self.eq(algebra.conjugated(self.last), reason)

    def _rewritten(self, term: Term, reason: str) -> Calculation:
        return self.then("iff" if is_statement(term) else "=", term, reason)


def _reason_for(term: Term) -> str:
    head = term.head if isinstance(term, Op) else ""
    return {"diff": "differentiate", "integral": "integrate", "sum": "sum the terms"}.get(head, "from the model")


class Derivation:
    """The `d` that a result's body is handed. It does not show the body the stated formula."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self.topic = result.topic
        self.calculations: list[Calculation] = []
        self.facts: list[tuple[Term, Place]] = []
        """Side claims that give a verb's answer its meaning, such as "these are the roots"."""
        self.given: list[Term] = list(result.given)
        self.used: dict[Result, None] = {}

    def read(self, formula: Formula) -> Term:
        return self.topic.read(formula)

    def tidied(self, term: Term, how: str, *earlier: Term) -> Term:
        """Letters come in the order in which the topic's premises introduce them."""
        return algebra.tidied(term, how, *(premise.statement for premise in self.topic.premises), *earlier)

    def start(self, formula: Formula, reason: str = "") -> Calculation:
        """Begin a chain from a quantity or a relation."""
        self.calculations.append(Calculation(self, self.read(formula), reason))
        return self.calculations[-1]

    def directly(self) -> Calculation:
        """Leave the statement to the kernel, with no steps in between."""
        return Calculation(self, self._result.statement)

    def use(self, *results: Result) -> Derivation:
        """Rest on other results, and inherit their hypotheses."""
        self.used.update(dict.fromkeys(results))
        return self

    def expectation(self, formula: Formula) -> Calculation:
        return self.start(op("E", self.read(formula))).compute()

    def variance(self, formula: Formula) -> Calculation:
        return self.start(op("Var", self.read(formula))).compute()

    def probability(self, event: str) -> Calculation:
        return self.start(rf"\Pr({event})").compute()

    def conditional(self, count: str, on: str) -> Calculation:
        """The law of a count, given a total that it is part of: conditional("b", on="m")."""
        part, whole = self.read(count), self.read(on)
        total = algebra.unfolded(whole, self.definitions(whole))
        # If the law is binomial, its chance is the ratio of the means. The kernel checks the whole law.
        chance = self.tidied(self.value_of(div(op("E", part), op("E", total))), "simplify")
        law = op("sim", op("given", part, whole), op("Binomial", whole, chance))
        self.facts.append((law, caller()))
        return self.start(law, "divide the multinomial probabilities")

    def at(self, result: Result, values: str) -> Calculation:
        """A result's formula at particular values, which become hypotheses. A ± formula gives an interval."""
        self.use(result)
        self.given += (equations := self.topic.statements(values))
        ends = [algebra.substituted(end, assignments(equations)) for end in both_signs(result.rhs)]
        return self.start(op("interval", *ends) if len(ends) == 2 else ends[0], f"with ${values}$")

    def discriminant(self, quadratic: Formula, letter: str) -> Calculation:
        return self.start(algebra.discriminant(*self._coefficients(quadratic, letter)), "the discriminant")

    def roots(self, quadratic: Formula, letter: str) -> Calculation:
        """The quadratic formula, with the lower root first."""
        a, b, c = self._coefficients(quadratic, letter)
        radical = op("root", algebra.discriminant(a, b, c), TWO)
        opening = [] if b == ZERO else [algebra.negative(b)]
        formula = div(algebra.total(*opening, op("pm", radical)), algebra.product(TWO, a))
        self._are_roots(quadratic, letter, [with_sign(formula, sign) for sign in "-+"])
        return self.start(formula, "the quadratic formula")

    def between_roots(self, quadratic: Formula, letter: str, values: str) -> Calculation:
        """The interval between the roots, once particular values, which become hypotheses, are put in."""
        self.given += (equations := self.topic.statements(values))
        polynomial = substitute(_left_side(self.read(quadratic)), assignments(equations))
        unknown = self.read(letter)
        collected = algebra.collected(polynomial, unknown)
        self.facts.append((op("=", polynomial, collected), caller()))
        self.start(collected, f"with ${values}$").eq(algebra.factored_in(collected, unknown), "factor")
        ends = algebra.ordered_roots(polynomial, unknown)
        self._are_roots(polynomial, letter, ends)
        return self.start(op("interval", *ends), "the two roots")

    def solve(self, equation: Formula, letter: str) -> Calculation:
        """The positive solution of an equation that the premises imply."""
        statement, unknown = self.read(equation), self.read(letter)
        solution = algebra.solution(statement, unknown)
        self.facts.append((statement, caller()))
        self.start(statement).implies(op("=", unknown, solution), f"solve for ${letter}$")
        return Calculation(self, solution)

    def _coefficients(self, quadratic: Formula, letter: str) -> list[Term]:
        polynomial, x = _left_side(self.read(quadratic)), self.read(letter)
        found = algebra.coefficients(polynomial, x)
        if len(found) != 3:
            raise TopicError(f"{caller()}: {latex(polynomial)} is not a quadratic in {letter}")
        self.facts.append(
            (op("=", polynomial, add(mul(found[0], power(x, TWO)), mul(found[1], x), found[2])), caller())
        )
        return found

    def _are_roots(self, quadratic: Formula, letter: str, ends: list[Term]) -> None:
        polynomial, x = _left_side(self.read(quadratic)), self.read(letter)
        leading = algebra.coefficients(polynomial, x)[0]
        factored = op("=", polynomial, mul(leading, *(sub(x, end) for end in ends)))
        self.facts += [(fact, caller()) for fact in (factored, op("!=", leading, ZERO), op("<=", *ends))]

    # What is assumed

    def premises(self, *terms: Term) -> list[Premise]:
        """The premises of this topic that the terms need, and all those of the results that they use."""
        mentioned = [*terms, *self.given]
        while True:
            found = [premise for result in self.used for premise in result.plan.premises]
            found += relevant(self.topic.premises, [*mentioned, *(premise.statement for premise in found)])
            letters = names(*mentioned, *(premise.statement for premise in found))
            defining = [
                r for r in self.topic.results if r.defines and r is not self._result and names(r.defines) & letters
            ]
            if all(result in self.used for result in defining):
                own = [Premise(statement, "hypothesis", "", self._result.place) for statement in self.given]
                return list({premise.statement: premise for premise in (*found, *own)}.values())
            self.use(*defining)

    def definitions(self, term: Term) -> dict[Term, Term]:
        equations = [p.statement for p in self.premises(term) if p.kind != "hypothesis" and is_op(p.statement, "=")]
        stated = [op("=", result.lhs, result.rhs) for result in self.used if result.defines]
        readings = (reading for equation in (*equations, *stated) for reading in (equation, *both_signs(equation)))
        return {
            e.args[0]: e.args[1]
            for e in readings
            if isinstance(e, Op) and (isinstance(e.args[0], Sym) or is_op(e.args[0], "call"))
        }

    def value_of(self, term: Term) -> Term:
        value = computed(term, [premise.statement for premise in self.premises(term)])
        if value is None:
            raise TopicError(f"{caller()}: cannot compute {latex(term)} from the premises")
        return value


def assignments(equations: list[Term]) -> dict[Term, Term]:
    return {equation.args[0]: equation.args[1] for equation in equations if is_op(equation, "=")}


def _left_side(formula: Term) -> Term:
    """The polynomial of `polynomial ⋈ 0`."""
    if is_op(formula, *COMPARISONS):
        return formula.args[0] if formula.args[1] == ZERO else sub(*formula.args)
    return formula
