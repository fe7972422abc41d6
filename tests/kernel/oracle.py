"""What a formula is worth at a point, by mpmath, quadrature and enumeration. It uses nothing of the kernel."""

import math
import operator
from fractions import Fraction
from functools import reduce

import mpmath
from scipy.integrate import quad

from boxproof.terms.tree import INFINITY, Num, Sym, is_op, neg

mp = mpmath.mp.clone()
mp.dps = 120
FINE, COARSE = mp.mpf(10) ** -60, mp.mpf(10) ** -6
STEP = Fraction(1, 10**30)
ENDS = {INFINITY: math.inf, neg(INFINITY): -math.inf}
ORDERS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TOTAL = {
    "exp": mp.exp, "sin": mp.sin, "cos": mp.cos, "arctan": mp.atan, "Phi": mp.ncdf, "erf": mp.erf,
    "sinh": mp.sinh, "cosh": mp.cosh, "tanh": mp.tanh,
}  # fmt: skip


class Undefined(Exception):
    pass


class Unclear(Exception):
    """Too close to call, too large, or beyond the oracle."""


def real(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def alike(*values):
    return values if all(isinstance(x, Fraction) for x in values) else tuple(map(real, values))


def require(condition):
    if not condition:
        raise Undefined


class Oracle:
    """`values` maps letters to numbers, `entry` gives sequence elements, and `law` lists (chance, values) pairs."""

    def __init__(self, values, entry, law=()):
        self.values, self.entry, self.law, self.tolerance, self.steps = dict(values), entry, law, FINE, 60_000

    def at(self, values, compute, term):
        outer, self.values = self.values, self.values | values
        try:
            return compute(term)
        finally:
            self.values = outer

    def sign(self, x, y=Fraction(0)):
        x, y = alike(x, y)
        if not isinstance(x, Fraction) and abs(x - y) <= self.tolerance * (1 + abs(x) + abs(y)):
            raise Unclear
        return (x > y) - (x < y)

    def is_whole(self, x):
        return self.sign(x, Fraction(round(x) if isinstance(x, Fraction) else int(mp.nint(x)))) == 0

    def whole(self, x, least=-math.inf):
        require(self.is_whole(x) and x >= least)
        if abs(x) > 3000:
            raise Unclear
        return int(x)

    def value(self, term):
        self.steps -= 1
        if self.steps < 0:
            raise Unclear
        if isinstance(term, Num):
            return Fraction(term.digits, 10**term.places)
        if isinstance(term, Sym):
            if term in self.values:
                return self.values[term]
            if not term.sub:
                raise Unclear
            return self.entry(term.name, tuple(map(self.value, term.sub)))
        if special := getattr(self, f"_{term.head}", None):
            return special(*term.args)
        found = self.apply(term.head, [self.value(part) for part in term.args])
        if abs(found) > 10**200:
            raise Unclear
        return real(found) if isinstance(found, Fraction) and found.denominator.bit_length() > 5000 else found

    def apply(self, head, values):
        match head, alike(*values):
            case (("add" | "mul"), parts):
                return reduce(getattr(operator, head), parts)
            case (("min" | "max"), parts):
                return min(parts) if head == "min" else max(parts)
            case (("neg" | "abs"), (x,)):
                return getattr(operator, head)(x)
            case (("e" | "pi"), ()):
                return +getattr(mp, head)
            case "div", (x, y):
                require(self.sign(y))
                return x / y
            case "pow", _:
                return self.power(*values)
            case "root", _:
                x, degree = values
                require(self.sign(degree) > 0 and (self.sign(x) >= 0 or self.whole(degree) % 2))
                return self.sign(x) * self.power(abs(x), 1 / degree)
            case "log", (x,):
                require(self.sign(x) > 0)
                return Fraction(0) if values == [Fraction(1)] and isinstance(x, Fraction) else mp.log(real(x))
            case "log_base", _:
                return self.apply("div", [self.apply("log", [x]) for x in values])
            case "tan", _:
                return self.apply("div", [self.apply("sin", values), self.apply("cos", values)])
            case (("floor" | "ceil"), (x,)):
                self.is_whole(x)
                return Fraction(getattr(math, head)(x) if isinstance(x, Fraction) else int(getattr(mp, head)(x)))
            case "factorial", (x,):
                return Fraction(math.factorial(self.whole(x, 0)))
            case "Gamma", (x,):
                require(self.sign(x) > 0)
                return mp.gamma(real(x))
            case "binom", _:
                n, k = values[0], self.whole(values[1], 0)
                return math.prod(((n - j) / (j + 1) for j in range(k)), start=n * 0 + 1)
            case (("arcsin" | "arccos"), (x,)):
                require(self.sign(abs(x), Fraction(1)) <= 0)
                return (mp.asin if head == "arcsin" else mp.acos)(real(x))
            case "Phi_inverse", (x,):
                require(self.sign(x) > 0 and self.sign(x, Fraction(1)) < 0)
                return mp.sqrt(2) * mp.erfinv(2 * real(x) - 1)
            case _, (x,) if head in TOTAL and abs(x) < 10**40:
                exact = isinstance(x, Fraction) and x == 0
                return Fraction(float(TOTAL[head](0))) if exact else TOTAL[head](real(x))
        raise Unclear

    def power(self, base, exponent):
        if isinstance(exponent, Fraction) and exponent.denominator == 1 and 0 <= exponent <= 200:
            return base ** int(exponent)
        if self.sign(base) == 0:
            require(self.sign(exponent) >= 0)
            return Fraction(0)
        if base < 0 or (isinstance(exponent, Fraction) and exponent.denominator == 1 and -200 < exponent < 0):
            return base ** self.whole(exponent)
        if abs(exponent) > 10**40:
            raise Unclear
        found = mp.power(real(base), real(exponent))
        if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator < 9 > abs(exponent):
            guess = Fraction(float(min(found, 10**9))).limit_denominator(1000)
            return guess if guess**exponent.denominator == base**exponent.numerator else found
        return found

    def _cases(self, *parts):
        truths = [is_op(when, "otherwise") or self.holds(when) for when in parts[1::2]]
        require(any(truths))
        return self.value(parts[2 * truths.index(True)])

    def terms(self, body, index, low, high):
        first = self.whole(self.value(low))
        last = first + 120 if high == INFINITY else self.whole(self.value(high))
        return [self.at({index: Fraction(k)}, self.value, body) for k in range(first, last + 1)]

    def _sum(self, body, index, low, high):
        terms = self.terms(body, index, low, high)
        found = self.apply("add", [Fraction(0), *terms])
        if high != INFINITY:
            return found
        late, middle = (max(abs(real(x)) for x in terms[start : start + 10]) for start in (110, 55))
        require(late < middle or late < 1e-9)
        if late > 1e-12:
            raise Unclear
        self.tolerance = COARSE
        return real(found)

    def _prod(self, body, index, low, high):
        if high == INFINITY:
            raise Unclear
        return self.apply("mul", [Fraction(1), *self.terms(body, index, low, high)])

    def _integral(self, body, t, *ends):
        low, high = (ENDS.get(end) or float(self.value(end)) for end in ends)
        if 1e6 < abs(high - low) < math.inf:
            raise Unclear  # quad would step over the part that matters
        for quarter in range(-12, 13):
            if min(low, high) + 1e-9 < quarter / 4 < max(low, high) - 1e-9:
                self.at({t: Fraction(quarter, 4)}, self.value, body)
        self.tolerance = max(self.tolerance, COARSE * 1000)  # quad's own estimate misses a kink
        if low == high:
            return real(Fraction(0))
        area, error, _, *trouble = quad(
            lambda x: float(self.at({t: Fraction(x)}, self.value, body)), low, high, full_output=True, limit=30
        )
        if trouble or error > 1e-7:
            raise Unclear
        return mp.mpf(area)

    def settled(self, sides):
        """The common limit of some functions of a small step."""
        found = []
        for function in sides:
            far, near = real(function(STEP * 10**10)), real(function(STEP))
            require(abs(near) < 10**4 * (1 + abs(far)))
            if abs(far - near) > 1e-8:
                raise Unclear
            found.append(near)
        require(abs(found[0] - found[-1]) < 1e-5)
        self.tolerance = max(self.tolerance, COARSE)
        return found[0]

    def _limit(self, body, x, point, sides=(1, -1)):
        if point in ENDS:
            return self.settled([lambda h: self.at({x: 1 / h if point == INFINITY else -1 / h}, self.value, body)])
        centre = self.value(point)
        return self.settled(
            [lambda h, s=s: self.at({x: self.apply("add", [centre, s * h])}, self.value, body) for s in sides]
        )

    def _limit_above(self, *parts):
        return self._limit(*parts, sides=(1,))

    def _limit_below(self, *parts):
        return self._limit(*parts, sides=(-1,))

    def _diff(self, body, x):
        centre, here = self.value(x), real(self.value(body))
        if self.tolerance != FINE:
            raise Unclear  # a difference quotient would magnify the error

        def quotient(h):
            return (real(self.at({x: self.apply("add", [centre, h])}, self.value, body)) - here) / real(h)

        return self.settled([quotient, lambda h: quotient(-h)])

    def _E(self, x):
        if not self.law:
            raise Unclear
        return self.apply("add", [self.apply("mul", [p, self.at(outcome, self.value, x)]) for p, outcome in self.law])

    def _Cov(self, x, y):
        means = self.apply("mul", [self._E(x), self._E(y)])
        pairs = ([p, self.at(outcome, self.value, x), self.at(outcome, self.value, y)] for p, outcome in self.law)
        return self.apply("add", [-means, *(self.apply("mul", factors) for factors in pairs)])

    def _Var(self, x):
        return self._Cov(x, x)

    def _Pr(self, event):
        if not self.law:
            raise Unclear
        *_, condition = parts = event.args if is_op(event, "given") else (event,)
        chances = [
            sum((p for p, outcome in self.law if all(self.at(outcome, self.holds, e) for e in events)), Fraction(0))
            for events in (parts, [condition])
        ]
        return self.apply("div", chances) if len(parts) > 1 else chances[0]

    def holds(self, statement):
        head, args = statement.head, statement.args
        if head in ORDERS and not ENDS.keys() & set(args):
            return ORDERS[head](self.sign(*[self.value(side) for side in args]), 0)
        if head == "in" and is_op(args[1], "integers"):
            return self.is_whole(self.value(args[0]))
        if head == "approx" and isinstance(args[1], Num):
            gap = abs(operator.sub(*alike(*map(self.value, args))))
            if not (side := self.sign(gap, Fraction(1, 2 * 10 ** args[1].places))):
                raise Unclear
            return side < 0
        if head not in ("and", "or", "not", "implies", "iff"):
            raise Unclear
        first, *_, last = truths = [self.holds(part) for part in args] * 2
        verdicts = {"and": all(truths), "or": any(truths), "not": not first, "implies": first <= last}
        return verdicts.get(head, first == last)

    def surely(self, statement):
        return False not in [self.at(outcome, self.holds, statement) for _, outcome in self.law or [(1, {})]]
