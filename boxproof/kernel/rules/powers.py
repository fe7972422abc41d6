"""Roots, powers, exponentials and logarithms.

Everything goes through absolute values, for which the laws hold without exception: where they are
defined, |ab|^r = |a|^r |b|^r and log|ab| = log|a| + log|b|. The bars are dropped only round a factor
whose sign the context proves. A power with a symbolic exponent is exp(e log b) only for b > 0.
"""

from collections.abc import Sequence

from ...terms import Num, Op, Term
from ...terms.tree import ZERO, op
from ..algebra.context import Context, rule
from ..algebra.factoring import divided_out, factored, prime_factors
from ..algebra.polynomial import NOTHING, UNIT, Atom, Poly, Rational, absolute, base, from_powers, product, total
from ..budget import GiveUp

Factors = Sequence[tuple[Poly, int]]


@rule("pow")
def power_rule(context: Context, term: Op) -> Poly:
    value, exponent = map(context.normal, term.args)
    return power(context, value, exponent, _written_factors(context, term.args[0]))


@rule("root")
def root_rule(context: Context, term: Op) -> Poly:
    radicand, degree = map(context.normal, term.args)
    whole = degree.integer
    if (whole is not None and whole % 2 == 0) or context.holds(radicand, ">="):
        return power(context, radicand, degree.inverse, _written_factors(context, term.args[0]))
    if context.holds(radicand, "<="):
        return -power(context, -radicand, degree.inverse)
    kind = "odd_root" if whole else "root"
    return context.opaque(
        op("root", radicand.term, degree.term), radicand, degree, kind=kind, question=sign_question(radicand)
    )


@rule("exp")
def exp_rule(context: Context, term: Op) -> Poly:
    return exp(context, context.normal(term.args[0]))


@rule("log")
def log_rule(context: Context, term: Op) -> Poly:
    return log(context, context.normal(term.args[0]), _written_factors(context, term.args[0]))


def _written_factors(context: Context, term: Term, times: int = 1) -> Factors:
    """The author's own factors, up to sign. Starting from them saves factoring their product again."""
    match term:
        case Op("mul", parts):
            return [pair for part in parts for pair in _written_factors(context, part, times)]
        case Op("div", (top, bottom)):
            return [*_written_factors(context, top, times), *_written_factors(context, bottom, -times)]
        case Op("pow", (inside, Num(exponent, 0))) if exponent:
            return _written_factors(context, inside, times * exponent)
    return [(context.normal(term), times)]


def _irreducibles(value: Poly, known: Factors) -> dict[Poly, Rational]:
    """Exponents e with |value| = Π |factor|^e."""
    found: dict[Poly, Rational] = {}
    for piece, times in known or [(value, 1)]:
        coefficient, factors = factored(piece)
        for factor, exponent in ((Poly.of(absolute(coefficient)), 1), *factors.items()):
            found[factor] = found.get(factor, 0) + exponent * times
    return found


@rule("delta")
def delta_rule(context: Context, term: Op) -> Poly:
    return delta(context, context.normal(term.args[0]))


def sign_question(value: Poly, relation: str = ">=") -> Op:
    return op(relation, value.term, ZERO)


def power(context: Context, value: Poly, exponent: Poly, known: Factors = ()) -> Poly:
    exponent = divided_out(exponent)
    if (whole := exponent.integer) is not None:
        return value**whole
    if (fraction := exponent.constant) is not None:
        return magnitude(context, value, fraction, known)
    if context.holds(value, ">"):
        return exp(context, exponent * log(context, value, known))
    if context.holds(value, "<"):
        return _parity(context, exponent) * exp(context, exponent * log(context, value, known))
    if context.holds(value, "="):
        return delta(context, exponent)
    return context.atom(
        "pow", value, exponent, question=sign_question(value, ">" if context.holds(value, "!=") else "=")
    )


def delta(context: Context, value: Poly) -> Poly:
    """1 where the value is zero, and 0 elsewhere."""
    if context.holds(value, "!="):
        return NOTHING
    return UNIT if context.holds(value, "=") else context.atom("delta", value, question=sign_question(value, "="))


def _parity(context: Context, whole: Poly) -> Poly:
    """(-1)^whole, where the exponent is known to be an integer."""
    if context.is_integer(whole / 2):
        return UNIT
    if context.is_integer((whole + 1) / 2):
        return -UNIT
    parts = [(Poly({monomial: 1}), coefficient) for monomial, coefficient in whole.terms.items()]
    if not all(coefficient.denominator == 1 and context.is_integer(part) for part, coefficient in parts):
        parts = [(whole, 1)]
    signs = []
    for part in (part for part, coefficient in parts if coefficient % 2):
        atom = Atom("parity", op("pow", Poly.of(-1).term, part.term), (part,))
        atom.reduction = (2, UNIT)
        signs.append(Poly.of(atom) if part.atoms else -UNIT)
    return product(signs)


def magnitude(context: Context, value: Poly, exponent: Rational, known: Factors = ()) -> Poly:
    """|value|^exponent."""
    if value.is_zero:
        return NOTHING if exponent > 0 else value.inverse
    if exponent == 1:
        for sign, relation in ((1, ">="), (-1, "<=")):
            if context.holds(value, relation):
                return value * sign
    factors = _irreducibles(value, known)
    unsigned = [f for f, times in factors.items() if times % 2 == 1 and _signed(context, f) is None]
    if len(unsigned) > 1 and _signed(context, together := product(unsigned)) is not None:
        factors = {f: times - (f in unsigned) for f, times in factors.items()}
        factors[together] = factors.get(together, 0) + 1
    return product(_factor_power(context, factor, times * exponent) for factor, times in factors.items())


def _signed(context: Context, factor: Poly) -> Poly | None:
    """|factor|, if its sign is known."""
    if (atom := factor.atom) and atom.kind in ("exp", "gamma", "pi"):
        return factor
    return factor if context.holds(factor, ">=") else -factor if context.holds(factor, "<=") else None


def _unsigned(context: Context, factor: Poly) -> Poly:
    known = _signed(context, factor)
    if known is not None:
        return known
    atom = Atom("abs", op("abs", factor.term), (factor,), sign_question(factor))
    atom.reduction = (2, factor * factor)
    return Poly.of(atom)


def _factor_power(context: Context, factor: Poly, exponent: Rational) -> Poly:
    if exponent % 2 == 0:
        return factor ** int(exponent)
    size = _unsigned(context, factor)
    if exponent.denominator == 1:
        return size ** int(exponent)
    if (value := size.constant) is not None:
        return from_powers((base(Poly.of(prime)), times * exponent) for prime, times in prime_factors(value).items())
    return from_powers([(size.atom or base(size), exponent)])


def log(context: Context, value: Poly, known: Factors = ()) -> Poly:
    """log|value|, for a value that is not zero."""
    if value.is_zero:
        raise GiveUp("the logarithm of zero")
    return total(_factor_log(context, factor) * times for factor, times in _irreducibles(value, known).items())


def _factor_log(context: Context, factor: Poly) -> Poly:
    if (value := factor.constant) is not None:
        return total(
            context.atom("log", Poly.of(prime)) * times for prime, times in prime_factors(absolute(value)).items()
        )
    if (atom := factor.atom) and atom.kind in ("exp", "parity"):
        return atom.args[0] if atom.kind == "exp" else NOTHING
    return context.atom("log", _unsigned(context, factor))


def exp(context: Context, value: Poly) -> Poly:
    factors = []
    for monomial, coefficient in divided_out(value).terms.items():
        summand = Poly({monomial: 1})
        inner = summand.atom
        positive = inner.args[0] if inner and inner.kind == "log" else context.atom("exp", summand)
        factors.append(
            positive ** int(coefficient) if coefficient.denominator == 1 else magnitude(context, positive, coefficient)
        )
    return product(factors)
