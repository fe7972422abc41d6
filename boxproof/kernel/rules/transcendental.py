"""The normal distribution function and the circular functions.

Only identities that hold for every real argument are used: the symmetry of Φ, each function after
its inverse, the addition formulas, and sin² + cos² = 1.
"""

from fractions import Fraction

from ...terms import Op
from ...terms.tree import PI, op
from ..algebra.context import Context, rule
from ..algebra.factoring import divided_out
from ..algebra.polynomial import NOTHING, UNIT, Atom, Poly, Rational
from .powers import magnitude, power

HALF = Fraction(1, 2)
MAX_MULTIPLE = 12
# The square of the sine at these multiples of π.
_SQUARED_SINES: dict[Fraction, Rational] = {
    Fraction(0): 0,
    Fraction(1, 6): Fraction(1, 4),
    Fraction(1, 4): HALF,
    Fraction(1, 3): Fraction(3, 4),
    HALF: 1,
}


def _is_reflected(value: Poly) -> bool:
    """Exactly one of a value and its negative is, which picks one form for an odd function."""
    return bool(value.terms) and value.terms[max(value.terms)] < 0


@rule("Phi")
def normal_distribution(context: Context, term: Op) -> Poly:
    x = divided_out(context.normal(term.args[0]))
    if x.is_zero:
        return Poly.of(HALF)
    size = -x if _is_reflected(x) else x
    value = size.atom.args[0] if size.atom and size.atom.kind == "Phi_inverse" else context.atom("Phi", size)
    return UNIT - value if _is_reflected(x) else value


@rule("Phi_inverse")
def normal_quantile(context: Context, term: Op) -> Poly:
    p = divided_out(context.normal(term.args[0]))
    if (p - HALF).is_zero:
        return NOTHING
    upper = UNIT - p if _is_reflected(p - HALF) else p
    value = upper.atom.args[0] if upper.atom and upper.atom.kind == "Phi" else context.atom("Phi_inverse", upper)
    return -value if _is_reflected(p - HALF) else value


@rule("sin", "cos")
def circular(context: Context, term: Op) -> Poly:
    sine, cosine = NOTHING, UNIT
    for monomial, coefficient in divided_out(context.normal(term.args[0])).terms.items():
        s, c = _sine_and_cosine(context, Poly({monomial: 1}), coefficient)
        sine, cosine = sine * c + cosine * s, cosine * c - sine * s
    return sine if term.head == "sin" else cosine


def _sine_and_cosine(context: Context, angle: Poly, times: Rational) -> tuple[Poly, Poly]:
    if times < 0:
        sine, cosine = _sine_and_cosine(context, angle, -times)
        return -sine, cosine
    if angle.symbols and context.is_integer(turns := angle * times / context.normal(PI)):
        return NOTHING, power(context, -UNIT, turns)
    if angle == context.normal(PI):
        if times % 2 >= HALF:
            sine, cosine = _sine_and_cosine(context, angle, times % 2 - HALF)
            return cosine, -sine
        if (square := _SQUARED_SINES.get(Fraction(times % 2))) is not None:
            return magnitude(context, Poly.of(square), HALF), magnitude(context, Poly.of(1 - square), HALF)
    elif times.denominator == 1 and 1 < times <= MAX_MULTIPLE:
        (s, c), (sine, cosine) = _sine_and_cosine(context, angle, 1), _sine_and_cosine(context, angle, times - 1)
        return sine * c + cosine * s, cosine * c - sine * s
    elif times == 1 and (inverse := angle.atom) and inverse.kind in ("arctan", "arcsin"):
        x = inverse.args[0]
        if inverse.kind == "arcsin":
            return x, magnitude(context, UNIT - x * x, HALF)
        return x * magnitude(context, x * x + 1, -HALF), magnitude(context, x * x + 1, -HALF)
    angle *= times
    sine = context.atom("sin", angle)
    cos = Atom("cos", op("cos", angle.term), (angle,))
    cos.reduction = (2, UNIT - sine * sine)
    return sine, Poly.of(cos)


@rule("arctan", "arcsin", "arccos")
def inverse_circular(context: Context, term: Op) -> Poly:
    x, pi = divided_out(context.normal(term.args[0])), context.normal(PI)
    if term.head == "arccos":
        return pi / 2 - context.normal(op("arcsin", x.term))
    size = -x if _is_reflected(x) else x
    value = context.atom(term.head, size)
    if size.is_zero:
        value = NOTHING
    elif not size.symbols and context.holds(size, ">"):
        squared_sine = size * size if term.head == "arcsin" else size * size / (size * size + 1)
        value = next((pi * turn for turn, square in _SQUARED_SINES.items() if (squared_sine - square).is_zero), value)
    return -value if _is_reflected(x) else value
