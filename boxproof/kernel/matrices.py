"""Expand products of matrices without commuting them.

A matrix expression becomes a sum of scalars times words, and each word becomes one unknown. If two
such sums agree for all values of the unknowns, they agree entry by entry.
"""

from ..terms import Num, Op, Sym, Term
from ..terms.tree import ONE, add, div, heads, is_op, mul, neg, op, power, symbols, walk
from .budget import GiveUp
from .definedness import conditions
from .model import name

MAX_WORDS = 400

# A letter is a matrix, whether it is transposed, and whether it is inverted.
Letter = tuple[Term, bool, bool]
Word = tuple[Letter, ...]
Expansion = list[tuple[Term, Word]]

_TRACE = Sym(r"\mathrm{tr}")
# Their value is a number if their argument is one.
_SCALAR_VALUED = ("exp", "log", "root", "Gamma", "abs")


def expanded(claim: Term, matrices: frozenset[Term]) -> Term:
    if not is_op(claim, "="):
        raise GiveUp("only equations between matrices are understood")
    expander = _Expander(matrices)
    left, right = map(expander.flattened, claim.args)
    return op("=", op("provided", left, *expander.provisos) if expander.provisos else left, right)


class _Expander:
    def __init__(self, matrices: frozenset[Term]) -> None:
        self.matrices = matrices
        self.provisos: dict[Term, None] = {}

    def has_matrix(self, term: Term) -> bool:
        return any(part in self.matrices for part in walk(term))

    def is_number(self, term: Term) -> bool:
        """x^T ... y is taken to be 1 × 1 where it stands in a denominator, an exponent or a function."""
        return all(not word or (word[0][1] and not word[-1][1]) for _, word in self.expand(term))

    def is_argument(self, term: Term) -> bool:
        """A root or an exponential of A^T B has a meaning for matrices, so there the ends must be small letters."""
        ends = (name(word[end][0]) for _, word in self.expand(term) if word for end in (0, -1))
        return self.is_number(term) and all(isinstance(end, Sym) and end.name.split("_")[0].islower() for end in ends)

    def flattened(self, term: Term) -> Term:
        return add(*(mul(scalar, _unknown(word)) if word else scalar for scalar, word in self.expand(term)))

    def expand(self, term: Term) -> Expansion:
        if term in self.matrices:
            return [(ONE, ((term, False, False),))]
        if not isinstance(term, Op) or not (self.has_matrix(term) or is_op(term, "transpose")):
            return [(term, ())]
        match term.head, term.args:
            case "add", parts:
                return [summand for part in parts for summand in self.expand(part)]
            case "neg", (inside,):
                return [(neg(scalar), word) for scalar, word in self.expand(inside)]
            case "mul", parts:
                return self.product([self.expand(part) for part in parts])
            case "div", (top, bottom) if self.is_number(bottom):
                return [(div(scalar, self.flattened(bottom)), word) for scalar, word in self.expand(top)]
            case "transpose", (inside,):
                return [
                    (scalar, tuple((m, not t, i) for m, t, i in reversed(word))) for scalar, word in self.expand(inside)
                ]
            case "pow", (inside, Num(times, 0)) if 0 < times <= 8:
                return self.product([self.expand(inside)] * times)
            case "pow", (inside, Op("neg", (Num(1, 0),))):
                return self.inverse(inside)
            case "pow", (inside, exponent) if self.is_argument(exponent) and not any(w for _, w in self.expand(inside)):
                return [(power(self.flattened(inside), self.flattened(exponent)), ())]
            case "call", (function, inside) if function == _TRACE:
                return [
                    (mul(scalar, op("call", _TRACE, _unknown(_rotated(word)))), ())
                    for scalar, word in self.expand(inside)
                ]
            case "abs", (inside,):  # a determinant, which shares no rule with the absolute value
                return [(op("call", Sym(r"\mathrm{det}"), self.flattened(inside)), ())]
            case head, parts if head in _SCALAR_VALUED and all(map(self.is_argument, parts)):
                return [(op(head, *map(self.flattened, parts)), ())]
            case "sum", (body, index, *ends) if not self.has_matrix(add(*ends)) and "infinity" not in heads(*ends):
                return [self.summed(scalar, word, index, ends) for scalar, word in self.expand(body)]
        if conditions(term):
            self.provisos[op("finite", term)] = None
        return [(ONE, ((term, False, False),))]

    def summed(self, scalar: Term, word: Word, index: Term, ends: list[Term]) -> tuple[Term, Word]:
        """The letters before and after those that depend on the index come out of the sum."""
        varying = [place for place, (matrix, _, _) in enumerate(word) if index in symbols(matrix)]
        if not varying:
            return op("sum", scalar, index, *ends), word
        inner = op("sum", mul(scalar, _unknown(word[varying[0] : varying[-1] + 1])), index, *ends)
        if conditions(scalar):
            self.provisos[op("finite", inner)] = None
        return ONE, (*word[: varying[0]], (inner, False, False), *word[varying[-1] + 1 :])

    def product(self, factors: list[Expansion]) -> Expansion:
        found: Expansion = [(ONE, ())]
        for factor in factors:
            found = [(mul(a, b), _joined(u, v)) for a, u in found for b, v in factor]
            if len(found) > MAX_WORDS:
                raise GiveUp("the expansion is too large")
        return found

    def inverse(self, term: Term) -> Expansion:
        """Only a single letter is inverted by rule: the factors of a product need not be square."""
        match self.expand(term):
            case [(scalar, ())]:
                return [(div(ONE, scalar), ())]
            case [(scalar, ((matrix, transposed, inverted),))]:
                self.provisos[op("invertible", matrix)] = None
                return [(div(ONE, scalar), ((matrix, transposed, not inverted),))]
        self.provisos[op("invertible", term)] = None
        return [(ONE, ((term, False, True),))]


def _joined(left: Word, right: Word) -> Word:
    while left and right and left[-1][:2] == right[0][:2] and left[-1][2] != right[0][2]:
        left, right = left[:-1], right[1:]
    return left + right


def _rotated(word: Word) -> Word:
    """A trace is the same for every rotation of its word."""
    return min((word[start:] + word[:start] for start in range(len(word))), key=repr, default=word)


def _unknown(word: Word) -> Term:
    letters = (
        (matrix.name if isinstance(matrix, Sym) else repr(matrix)) + " " + "^T" * transposed + "^{-1}" * inverted
        for matrix, transposed, inverted in word
    )
    return op("call", Sym(f"[{''.join(letters)}]"), *symbols(*(matrix for matrix, _, _ in word)))
