"""Put a statement to the kernel, adding the assumptions that a note leaves unsaid only as they are needed."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import kernel
from ..terms import Op, Sym, Term, latex
from ..terms.tree import (
    BINDERS,
    DECLARATIONS,
    MOMENTS,
    ONE,
    ZERO,
    heads,
    is_op,
    op,
    opaque_parts,
    rebuilt,
    substitute,
    symbols,
    walk,
)
from . import cues
from .directives import declares_randomness
from .estimate import Estimator
from .findings import Judgement, judgement_of
from .note import Link
from .premises import COUNTS, Premises

SMALL = 60
SHARE_OF_TIME = 0.08
"""A link may take a dozen questions, which together should keep to the time limit."""


class Assumption(NamedTuple):
    hypotheses: tuple[Term, ...] = ()
    shown: tuple[str, ...] = ()

    def plus(self, *hypotheses: Term, shown: str = "") -> "Assumption":
        texts = (shown,) if shown else tuple(map(latex, hypotheses))
        return Assumption((*self.hypotheses, *hypotheses), (*self.shown, *texts)) if hypotheses else self


class Asker:
    def __init__(self, premises: Premises, seconds: float) -> None:
        self.premises, self.reader, self.seconds = premises, premises.reader, seconds
        self.mentions_independence = cues.mentions_independence(self.reader.note.text)

    def estimator(self, link: Link, *statements: Term) -> Estimator:
        declared = [x for h in link.formula.hypotheses if is_op(h, *DECLARATIONS) for x in h.args]
        return Estimator(statements, declared or _random_letters(op("and", *statements)))

    def seems_true(self, link: Link, equation: Op) -> bool | None:
        """By rough values. None if there are none."""
        equation = self.without_identities(equation)[0]
        return self.estimator(link, equation).agree(*equation.args)

    def without_identities(self, statement: Op) -> tuple[Op, tuple[str, ...]]:
        """Among matrices, I is 1."""
        found = [x for x in self.reader.matrices(statement) if x.name in ("I", r"\mathbf{I}")]
        replaced = substitute(statement, dict.fromkeys(found, ONE))
        return replaced if isinstance(replaced, Op) else statement, tuple(
            rf"{latex(x)} \text{{ is the identity}}" for x in found
        )

    def establish(
        self, link: Link, statement: Op, *given: Term, shown: Sequence[str] = (), commuting: bool = False
    ) -> Judgement:
        """Proved or conditional, under the fewest assumptions that the kernel needs."""
        if any(map(_hides_its_variable, walk(statement))):
            return Judgement("unproved", "a derivative is taken of something that does not show its variable")
        if _loses_randomness(statement) and not declares_randomness(link.formula.hypotheses):
            return Judgement("unproved", "it is not clear which letters are random")
        statement, identities = self.without_identities(statement)
        statement = _as_scalars(statement) if commuting else statement
        rungs = list(self._ladder(link, statement, given, commuting))
        is_small = sum(1 for _ in walk(statement)) < SMALL
        first: kernel.Effort = "proof" if is_small else "quick proof"
        tries = deque((rung, first) for rung in rungs)
        if not is_small:
            tries.append((rungs[-1], "proof"))
        while tries:
            rung, effort = tries.popleft()
            hypotheses = (*link.formula.hypotheses, *given, *rung.hypotheses)
            decision = kernel.decide(statement, hypotheses, self.seconds * SHARE_OF_TIME, effort)
            judgement = judgement_of(decision, *shown, *identities, *rung.shown)
            if judgement.is_established or (judgement.verdict == "refuted" and not symbols(statement)):
                break
            while decision.method.startswith("out of time") and len(tries) > 1:
                tries.popleft()  # only the strongest assumptions are worth as much time again
        return judgement

    def in_general(self, link: Link, statement: Op, effort: kernel.Effort = "full") -> Judgement:
        """The kernel's answer under the directives alone."""
        seconds = self.seconds * (SHARE_OF_TIME if symbols(statement) else 1)
        return judgement_of(kernel.decide(statement, link.formula.hypotheses, seconds, effort))

    def counterexample(self, link: Link, statement: Op, *given: Term) -> Judgement:
        """A point that refutes the statement under the strongest assumptions.

        Matrices are taken as 1 × 1, and a sum over x_i with no limits as having n terms.
        """
        if opaque_parts(statement, *given):
            return Judgement("unproved", "the value of an opaque part is not free to be chosen")
        scalar = _as_scalars(self.without_identities(statement)[0])
        if not any(is_op(part, "sum", "prod") and part.args[1] in symbols(part.args[0]) for part in walk(scalar)):
            scalar = op(scalar.head, *(substitute(side, dict.fromkeys(COUNTS, Sym("n"))) for side in scalar.args))
        *_, strongest = self._ladder(link, scalar, given, commuting=True, refuting=True)
        hypotheses = (*link.formula.hypotheses, *given, *strongest.hypotheses)
        return judgement_of(kernel.decide(scalar, hypotheses, self.seconds * SHARE_OF_TIME, "counterexample"))

    def _ladder(
        self, link: Link, statement: Term, given: Sequence[Term], commuting: bool, refuting: bool = False
    ) -> Iterator[Assumption]:
        whole, base = op("and", statement, *given), Assumption()
        used, random = heads(whole), list[Sym]()
        matrices = [] if commuting else self.reader.matrices(statement)
        if matrices and (used & {"mul", "pow", "transpose", "abs"}):
            base = Assumption((op("matrices", *matrices),))
        if used & MOMENTS and not declares_randomness(link.formula.hypotheses):
            random = _random_letters(whole)
            constants = [x for part in walk(whole) if is_op(part, *MOMENTS) for x in symbols(part) if x not in random]
            fixed = ", ".join(map(latex, dict.fromkeys(constants))) + r" \text{ not random}"
            base = Assumption((*base.hypotheses, op("random", *random)), (fixed,) if constants else ())
        convergent = r"\text{the sums and integrals converge absolutely}"
        if any(is_op(part, "call") and part.args[0] in (Sym(r"\#"), Sym(r"\sup")) for part in walk(whole)):
            base = base.plus(op("convergent"), shown=convergent)
        yield base
        letters = [x for x in symbols(whole) if x not in matrices and x not in random and not _is_indexed(x, whole)]
        bounds = [bound for x in letters for bound in list(self.premises.bounds.get(x, ()))[:2]]
        if bounds:
            yield base.plus(*bounds)
        positive = base.plus(*(op(">", x, ZERO) for x in letters))
        if letters:
            yield positive
        if bounds:
            yield (positive := positive.plus(*bounds))
        if len(random) > 1 and self.mentions_independence:
            yield positive.plus(op("independent", *dict.fromkeys(random)))
        if used & {"integral", "infinity"} and op("convergent") not in base.hypotheses and not refuting:
            yield positive.plus(op("convergent"), shown=convergent)


def _hides_its_variable(term: Term) -> bool:
    """In a note, d/dθ of L(θ̂) is a derivative at θ̂, and not that of a constant."""
    if not is_op(term, "diff"):
        return False
    letters = symbols(term.args[0])
    return bool(letters) and term.args[1] not in letters


def _loses_randomness(statement: Op) -> bool:
    """Whether a variance would vanish only because none of its letters was guessed to be random."""
    spreads = [inside for part in walk(statement) if is_op(part, "Var", "Cov") for inside in part.args]
    random = set(_random_letters(statement)) if spreads else set()
    return any(symbols(inside) and random.isdisjoint(symbols(inside)) for inside in spreads)


def _as_scalars(statement: Op) -> Op:
    sides = (rebuilt(side, lambda part: part.args[0] if is_op(part, "transpose") else part) for side in statement.args)
    return op(statement.head, *sides)


def _is_indexed(letter: Sym, term: Term) -> bool:
    return bool(letter.sub) and any(is_op(part, *BINDERS) and part.args[1] in letter.sub for part in walk(term))


def _random_letters(statement: Term) -> list[Sym]:
    """Letters that stand only inside moments, except small ones among capitals."""
    moments = [part for part in walk(statement) if is_op(part, *MOMENTS)]
    ranges = symbols(*(end for part in walk(statement) if is_op(part, *BINDERS) for end in part.args[2:]))
    outside = {letter.name for letter in (*symbols(substitute(statement, dict.fromkeys(moments, ZERO))), *ranges)}
    inside = [letter for letter in symbols(*moments) if letter.name not in outside]
    capitals = [letter for letter in inside if letter.name[0].isupper() or letter.name in (r"\epsilon", r"\varepsilon")]
    alone = [letter for letter in inside if any(letter in moment.args for moment in moments if isinstance(moment, Op))]
    return list(dict.fromkeys([*capitals, *alone])) if capitals else inside
