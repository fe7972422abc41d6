"""Equations between formulas: prove in general, then with the note's help, and only then look for a slip."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..latex.names import IMAGINARY
from ..terms import Op, Sym, Term, latex
from ..terms.tree import MOMENTS, ZERO, heads, is_op, neg, op, plain, sub, substitute, symbols, walk
from . import cues
from .antiderivatives import UP_TO_A_CONSTANT, differentiated
from .asking import Asker
from .estimate import close
from .findings import Judgement
from .note import Link
from .premises import Equation, is_name, values_put_in
from .provisos import operator_marks
from .reading import Reading
from .repairs import Repair, repairs
from .steps import Steps

MAX_REWRITINGS = 60
MAX_REWRITINGS_FOR_REPAIR = 6

_CONSTANTS: tuple[Term, ...] = (Sym("C"), Sym(r"\mathrm{const}"), Sym(r"\mathrm{constant}"))

Used = tuple[Equation, ...]


class Identities:
    def __init__(self, asker: Asker, steps: Steps) -> None:
        self.asker, self.steps, self.reader, self.premises = asker, steps, asker.reader, asker.premises

    def judge(self, link: Link, statement: Op) -> Judgement:
        attempts, readings = [], self.reader.readings(link)
        if differentiated(statement):
            return self._antiderivatives(
                link, [Reading(d, r.assumed) for r in readings if (d := differentiated(r.statement))]
            )
        for reading in readings:
            plausible = self.asker.seems_true(link, reading.statement) is not False
            may_be_independence = self.asker.mentions_independence and all(
                heads(side) & MOMENTS for side in statement.args
            )
            if plausible or (may_be_independence and not reading.assumed):
                found = self.asker.establish(link, reading.statement, shown=reading.assumed)
                if found.is_established:
                    return found
                attempts += [found] * plausible
        for rewritten, used in self.premises.rewritings(statement, link, MAX_REWRITINGS):
            if self.asker.seems_true(link, rewritten) and not _only_restates(link, statement, used):
                found = self.asker.establish(link, rewritten, shown=[latex(equation.stated) for equation in used])
                if found.is_established:
                    is_special = any(equation.is_special for equation in used)
                    return (is_special and self._slip(link, statement, outranking=True)) or found
                attempts.append(found)
                break
        if stepped := self.steps.establish(link):
            return stepped
        if not link.is_lone and (values := values_put_in(*statement.args)):
            shown = [latex(op("=", *pair)) for pair in values.items()]
            found = self.asker.establish(
                link, op("=", substitute(plain(statement.args[0]), values), statement.args[1]), shown=shown
            )
            if found.is_established:
                return found
        if attempts:  # some reading seems true, so nothing is refuted
            return Judgement(
                "unproved", attempts[0].reason if attempts[0].verdict == "unproved" else "no method applies"
            )
        return self._slip(link, statement) or self.steps.refute(link) or self._difference(link, statement)

    def _antiderivatives(self, link: Link, readings: list[Reading]) -> Judgement:
        """A slip is sought only where there is no other letter that might depend on the variable."""
        for statement, assumed in readings:
            if self.asker.seems_true(link, statement) is not False:
                found = self.asker.establish(link, statement, shown=(*assumed, UP_TO_A_CONSTANT))
                return found if found.is_established else Judgement("unproved", "no method applies")
        statement = readings[0].statement
        is_plain = len(set(symbols(statement)) - {*_CONSTANTS, Sym("c")}) == 1 and not cues.leans_on_prose(link.formula)
        if is_plain and (slip := self._repaired(link, statement, ())):
            return replace(slip, conditions=(UP_TO_A_CONSTANT,))
        return Judgement("unproved", "the derivatives of the sides were not shown to be equal")

    def _difference(self, link: Link, statement: Op) -> Judgement:
        """No slip explains it, so it probably rests on something that the checker cannot see."""
        if link.is_lone or heads(statement) & {"call", "Pr", "integral", "transpose", *MOMENTS}:
            return Judgement("unproved", "it needs more than algebra and the note's equations")
        found = self.asker.counterexample(link, statement)
        reason = "the sides differ in general, and no small repair joins them"
        return Judgement("unproved", reason, differs_at=found.counterexample, sides=found.sides)

    def _slip(self, link: Link, statement: Op, outranking: bool = False) -> Judgement | None:
        """A refutation, if the kernel proves a small repair and finds a counterexample to the link as it is."""
        if not self._asserts_an_identity(link, statement):
            return None
        contexts = () if outranking else self.premises.rewritings(statement, link, MAX_REWRITINGS_FOR_REPAIR)
        # An example's values may be stale, so they never count against a link.
        general = [used for _, used in contexts if all(symbols(equation.value) for equation in used)]
        usable = (used for used in general if not link.is_lone or all(_defines(e, statement) for e in used))
        return next(filter(None, (self._repaired(link, statement, used, outranking) for used in ((), *usable))), None)

    def _repaired(self, link: Link, statement: Op, used: Used, outranking: bool = False) -> Judgement | None:
        is_scaled = any(sign.text == r"\propto" for sign in link.chain.signs)
        for repair in islice(self._repairs(link, statement, used), 3):
            if (outranking or is_scaled) and repair.kind not in ("a sign", "an exponent"):
                continue
            if link.cites_a_reason and repair.kind not in ("a sign", "a number"):
                continue  # the edit may be just what that reason licenses
            if self.asker.establish(link, _rewritten(repair.statement, used), commuting=True).is_established:
                found = self.asker.counterexample(link, _rewritten(statement, used))
                if found.verdict == "refuted":
                    given = tuple(latex(equation.stated) for equation in used)
                    reason = f"{repair.kind} is wrong"
                    return replace(found, reason=reason, conditions=given, repair=latex(repair.statement))
        return None

    def _repairs(self, link: Link, statement: Op, used: Used) -> Iterator[Repair]:
        has_identity = bool(self.asker.without_identities(statement)[1])

        def prepared(edited: Op) -> Op:
            return self.asker.without_identities(_rewritten(edited, used))[0] if used or has_identity else edited

        def ratio(top: Term, bottom: Term) -> float:
            return estimator.at(prepared(op("div", top, bottom)), 0)

        estimator = self.asker.estimator(link, statement, prepared(statement))
        if heads(statement) & MOMENTS and any(estimator.agree(side, ZERO) for side in prepared(statement).args):
            return iter(())  # a moment that vanishes nearly always does so by the model
        return repairs(statement, lambda edited: bool(estimator.agree(*prepared(edited).args)), ratio)

    def _asserts_an_identity(self, link: Link, statement: Op) -> bool:
        letters = symbols(statement)
        may_be_complex = not IMAGINARY.isdisjoint(letters) and not heads(statement) & {"sum", "prod"}
        defines = link.index == 0 and any(map(is_name, statement.args)) and not _is_rule_of_moments(statement)
        if may_be_complex or defines or self.reader.has_groups or cues.leans_on_prose(link.formula):
            return False
        if _has_operators(link, letters, self.reader.has_matrices) or _only_loses_terms(statement):
            return False
        if self._absorbs_a_constant(link, statement):
            return False
        if heads(statement) & {"abs", "root"} and self._holds_for_negatives(link, statement):
            return False
        if self.reader.matrices(statement) and any(map(_collapses_in_one_dimension, walk(statement))):
            return False
        if not link.is_lone:
            return link.index > 0 or all(isinstance(side, Op) for side in statement.args)
        both_worked = all(isinstance(side, Op) and symbols(side) for side in statement.args)
        to_be_solved = len(letters) == 1 and not heads(statement) & {"pow", "sum", "integral", "diff", *MOMENTS}
        return both_worked and not to_be_solved and not cues.sets_a_premise(link.formula)

    def _absorbs_a_constant(self, link: Link, statement: Op) -> bool:
        """Whether the sides differ only by what an arbitrary + C takes up."""
        if not _has_constant(statement):
            return False
        estimator, fixed = self.asker.estimator(link, statement), dict.fromkeys(_CONSTANTS, 0.5)
        return close(*(estimator.at(sub(*statement.args), trial, fixed) for trial in range(2)))

    def _holds_for_negatives(self, link: Link, statement: Op) -> bool:
        negated: dict[Term, Term] = {letter: neg(letter) for letter in symbols(statement)}
        sides = (substitute(side, negated) for side in statement.args)
        return bool(self.asker.seems_true(link, op("=", *sides)))


def _has_operators(link: Link, letters: list[Sym], has_matrices: bool) -> bool:
    """dx, Δx and Σx are read as products, which they are not. Among matrices, Σ is one of them."""
    marks = operator_marks(link, letters)
    ds = [token for side in link.sides for token in side if token.text == "d"]
    always_leads = bool(ds) and all(token in marks for token in ds)
    sure = (r"\Delta", r"\Pi") if has_matrices else (r"\Delta", r"\Pi", r"\Sigma")
    return always_leads or any(mark.text in sure or (mark.text, mark.gap) == ("d", "thin") for mark in marks)


def _only_loses_terms(statement: Op) -> bool:
    """A step that copies some terms and leaves the others out says that those vanish."""
    left, right = ({*side.args} if is_op(side, "add") else {side} for side in map(plain, statement.args))
    return right < left


def _has_constant(statement: Op) -> bool:
    sums = (part for part in walk(statement.args[1]) if is_op(part, "add"))
    return any(total.args[-1] in _CONSTANTS for total in sums)


def _defines(equation: Equation, statement: Op) -> bool:
    """Two lone equations may be rivals, or a system. Only a definition counts against one."""
    rebound = [letters[0] for side in statement.args if len(letters := symbols(side)) == 1]
    return equation.name not in (*rebound, *map(plain, statement.args)) and equation.name in equation.stated.args


def _is_rule_of_moments(statement: Op) -> bool:
    """Var(aX + b) is not a name to be defined, if the other side is made of moments of the same letters."""
    left, right = statement.args
    is_compound = is_op(left, *MOMENTS) and any(is_op(part, "add", "mul") for part in left.args)
    return is_compound and bool(heads(right) & MOMENTS) and set(symbols(left)) == set(symbols(right))


def _collapses_in_one_dimension(part: Term) -> bool:
    """Determinants, traces and the inverse of a product have rules that 1 × 1 matrices do not show."""
    inverts_a_product = is_op(part, "pow") and is_op(part.args[0], "mul") and is_op(part.args[1], "neg")
    return inverts_a_product or is_op(part, "abs", "call")


def _only_restates(link: Link, statement: Op, used: Used) -> bool:
    """A theorem that is announced first and derived later proves nothing by being quoted."""
    sides = set(map(plain, statement.args))
    return link.index == 0 and any({equation.name, equation.value} == sides for equation in used)


def _rewritten(statement: Op, used: Used) -> Op:
    found = plain(statement) if used else statement
    for equation in used:
        found = equation.applied(found)
    return found if isinstance(found, Op) else statement
