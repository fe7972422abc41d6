"""True statements about atoms. They are all that z3 knows of any function."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from ...terms.tree import PI, op
from ..points.evaluation import enclosure
from .polynomial import NOTHING, UNIT, Atom, Poly
from .solver import Formula, compare, connect, proposition, same_sign

MAX_PAIRED = 10
HALF = Fraction(1, 2)


def about(atoms: set[Atom]) -> list[Formula]:
    """Lemmas for these atoms, and for the atoms that those lemmas mention."""
    found: list[Formula] = []
    seen: set[Atom] = set()
    while pending := sorted(atoms - seen):
        seen.update(pending)
        new = [lemma for atom in pending for lemma in _about_one(atom)]
        atoms = {atom for lemma in new for atom in lemma.atoms}
        found += new
    functions = sorted(atom for atom in seen if atom.kind != "variable")
    return [
        *found,
        *_monotonicity(functions),
        *_double_angles(functions),
        *_congruence(functions),
        *_moments(functions),
    ]


def _touching(gap: Poly, where: Poly) -> Formula:
    """gap ≥ 0, with equality exactly at where = 0."""
    return connect("and", compare(gap, ">="), connect("=", compare(gap, "="), compare(where, "=")))


@lru_cache(maxsize=8192)
def _about_one(atom: Atom) -> tuple[Formula, ...]:
    return (*_shape(atom), *_size(atom))


def _shape(atom: Atom) -> Iterator[Formula]:
    y, x = Poly.of(atom), atom.args[0] if atom.args else NOTHING
    match atom.kind:
        case "base":
            yield compare(y - x, "=")
        case "abs":
            yield compare(y, ">=")
            yield connect("or", compare(y - x, "="), compare(y + x, "="))
        case "floor":
            yield from (compare(y - x, "<="), compare(y + 1 - x, ">"))
        case "parity":
            yield connect("or", compare(y - 1, "="), compare(y + 1, "="))
        case "delta":
            yield connect("=", compare(y - 1, "="), compare(x, "="))
            yield connect("=", compare(y, "="), compare(x, "!="))
        case "odd_root":
            yield compare(y ** int(atom.args[1].terms[()]) - x, "=")
        case "exp":  # above its tangent at 0, and so is its reciprocal
            yield compare(y, ">")
            if x.symbols:
                yield from (_touching(y - 1 - x, x), _touching(UNIT - y * (UNIT - x), x))
        case "log" if x.symbols:
            yield compare(x, ">")
            yield from (_touching(x - 1 - y, x - 1), _touching(x * y - x + 1, x - 1))
        case "gamma":
            yield compare(y, ">")
            yield connect("=>", compare(x - 2, ">="), compare(y - 1, ">="))
        case "Phi":
            yield from (compare(y, ">"), compare(y - 1, "<"), same_sign(y - HALF, x))
        case "Phi_inverse":
            yield same_sign(y, x - HALF)
        case "sin" | "cos":
            yield from _circular(atom)
        case "arctan":
            yield from (same_sign(y, x), same_sign(x - y, x), compare(y * 2 - _pi(), "<"), compare(y * 2 + _pi(), ">"))
        case "Pr":
            yield from (compare(y, ">="), compare(y - 1, "<="))
            if atom.args:
                yield compare(y - x, "<=")  # the union bound
        case "integer":
            yield connect("=>", proposition(atom), connect("or", compare(x, "="), compare(x * x - 1, ">=")))


def _pi() -> Poly:
    return Poly.of(Atom("pi", PI))


def _circular(atom: Atom) -> Iterator[Formula]:
    x = atom.args[0]
    sine, cosine = _on_circle(x)
    yield compare(sine * sine + cosine * cosine - 1, "=")
    if x.symbols:
        yield same_sign(x - sine, x)
        yield connect("=>", compare(x * x - _pi() * _pi(), "<"), same_sign(sine, x))
        yield connect("=>", compare(x * x - _pi() * _pi(), "<="), same_sign(cosine, _pi() * _pi() - x * x * 4))


def _size(atom: Atom) -> Iterator[Formula]:
    """Rational bounds for a constant such as log 2."""
    if not atom.symbols and atom.kind not in ("base", "integer", "statement") and (ends := enclosure(atom.term)):
        yield from (compare(Poly.of(atom) - ends[0], ">="), compare(Poly.of(atom) - ends[1], "<="))


def graph(atoms: Iterable[Atom], function: str, inverse: str) -> list[tuple[Poly, Poly]]:
    """Points on the graph of a function. Its inverse gives points of the same graph, mirrored."""
    points = [
        (a.args[0], Poly.of(a)) if a.kind == function else (Poly.of(a), a.args[0])
        for a in atoms
        if a.kind in (function, inverse)
    ]
    return points[:MAX_PAIRED]


def _monotonicity(atoms: list[Atom]) -> Iterator[Formula]:
    """These functions increase, and the last two are symmetric about their centre."""
    for function, inverse, twice_centre in (("exp", "log", None), ("Phi", "Phi_inverse", 1), ("arctan", "", 0)):
        for (x, y), (u, v) in combinations(graph(atoms, function, inverse), 2):
            if x.symbols or u.symbols:
                yield same_sign(x - u, y - v)
                if twice_centre is not None:
                    yield same_sign(x + u, y + v - twice_centre)


def _double_angles(atoms: list[Atom]) -> Iterator[Formula]:
    angles = dict.fromkeys(atom.args[0] for atom in atoms if atom.kind == "sin")
    for angle in (angle for angle in angles if angle * 2 in angles):
        (sine, cosine), (double_sine, double_cosine) = _on_circle(angle), _on_circle(angle * 2)
        yield from (compare(double_sine - sine * cosine * 2, "="), compare(double_cosine - 1 + sine * sine * 2, "="))


def _on_circle(angle: Poly) -> tuple[Poly, Poly]:
    sine, cosine = (Poly.of(Atom(kind, op(kind, angle.term), (angle,))) for kind in ("sin", "cos"))
    return sine, cosine


def _congruence(atoms: list[Atom]) -> Iterator[Formula]:
    """Equal arguments give equal values."""
    for first, second in combinations([atom for atom in atoms if atom.kind == "gamma"][:MAX_PAIRED], 2):
        yield connect(
            "=>", compare(first.args[0] - second.args[0], "="), compare(Poly.of(first) - Poly.of(second), "=")
        )


def _moments(atoms: list[Atom]) -> Iterator[Formula]:
    """A covariance matrix is positive semidefinite: variances, and Cauchy-Schwarz for each pair."""
    means = {atom.args[0]: Poly.of(atom) for atom in atoms if atom.kind == "E"}
    roots = {
        Poly({tuple((a, e // 2) for a, e in m): 1}) for x in means for m in x.terms if all(e % 2 == 0 for _, e in m)
    }
    squared = sorted((x for x in roots if x * x in means), key=lambda x: sorted(x.terms))[:MAX_PAIRED]
    for x in squared:
        yield compare(means[x * x] - means.get(x, NOTHING) ** 2, ">=")
    for x, y in combinations(squared, 2):
        if x * y in means:
            yield compare(means[x * x] * means[y * y] - means[x * y] ** 2, ">=")
            if x in means and y in means:
                variances = (means[x * x] - means[x] ** 2) * (means[y * y] - means[y] ** 2)
                yield compare(variances - (means[x * y] - means[x] * means[y]) ** 2, ">=")
