"""Steps from one statement to the next, such as squaring, rearranging or solving."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..latex import spelling
from ..terms import Op, Sym, Term, latex
from ..terms.tree import MIRRORED, ORDERINGS, both_signs, heads, neg, op, plain, sub, substitute, symbols
from . import cues
from .asking import Asker
from .estimate import TRIALS, Estimator, close
from .findings import Judgement
from .note import Link
from .repairs import Repair, repairs

LOOK_BACK = 3
_STARTS = (0.3, 0.9, 0.05, 3.0, 20.0)


class Steps:
    def __init__(self, asker: Asker) -> None:
        self.asker, self.reader = asker, asker.reader
        self.links = self.reader.note.links

    def statement(self, link: Link) -> Op | None:
        """A lone equation or inequality with letters in it. Between formulas, ≈ is carried along like =."""
        found = self.reader.statement(link)
        if not found or not link.is_lone or found.head not in ("=", "approx", *ORDERINGS) or not symbols(found):
            return None
        if heads(found) & {"integral", "transpose", "interval", "tuple"}:
            return None
        return op("=", *found.args) if found.head == "approx" else found

    def earlier(self, link: Link) -> Iterator[tuple[Link, Op]]:
        candidates = (
            (other, self.statement(other)) for other in reversed(self.links[max(link.number - 8, 0) : link.number])
        )
        found = [(other, statement) for other, statement in candidates if statement and len(symbols(statement)) > 0]
        return iter(found[:LOOK_BACK])

    def related(self, link: Link) -> Iterator[tuple[Link, Op, Op]]:
        """Earlier statements in the same letters, each as a premise for this one, and what is to follow from it."""
        current = self.statement(link)
        if current is None:
            return
        name, letters = current.args[0], set(symbols(current))
        for other, previous in self.earlier(link):
            is_alike = letters == set(symbols(previous)) and (previous.head == "=") == (current.head == "=")
            rebinds = previous.args[0] == name and isinstance(name, Sym)
            if isinstance(name, Sym) and name.sub == (Sym(r"\pm"),) and Sym(name.name) in symbols(previous):
                is_solved = set(symbols(current.args[1])) == set(symbols(previous)) - {Sym(name.name)}
                if is_solved and "mp" not in heads(current):  # with ∓, p_+ would name the other root
                    yield other, previous, op("roots", Sym(name.name), current.args[1])
            elif is_alike and not rebinds and plain(previous) != plain(current):
                yield other, previous, current

    def judge(self, link: Link) -> Judgement | None:
        return self.establish(link) or self.refute(link)

    def establish(self, link: Link) -> Judgement | None:
        for other, previous, current in self.related(link):
            if (
                self.seems_to_follow(link, previous, current)
                and (found := self.ask(link, other, previous, current)).is_established
            ):
                return found
        return None

    def ask(self, link: Link, other: Link, previous: Op, current: Op) -> Judgement:
        if current.head == "roots":
            shown = [rf"\text{{the roots of }} {latex(previous)}"]
            return self.asker.establish(link, _at_roots(previous, current), shown=shown)
        return self.asker.establish(link, current, previous, shown=[other.text])

    def seems_to_follow(self, link: Link, previous: Op, current: Op) -> bool:
        """Where the earlier statement is an equality, or on its boundary, the later one is too."""
        estimator = self.asker.estimator(link, previous, current)
        if current.head == "roots":
            return all(estimator.agree(*getattr(part, "args", ())) for part in _at_roots(previous, current).args)
        points = _boundary(estimator, previous)
        values = ([estimator.at(side, trial, fixed) for side in current.args] for trial, fixed in points)
        finite = [close(*pair) for pair in values if math.isfinite(sum(pair))]
        return len(finite) > 1 and all(finite) and not estimator.agree(*current.args)

    def is_announced(self, link: Link, depth: int = 0) -> bool:
        """Whether the prose or an arrow says that this follows, or it goes straight on from a step that does."""
        if link.chain.after in spelling.IMPLICATIONS:
            return True
        previous = self.links[link.number - 1] if link.number else None
        if previous is None or link.formula.segment.kind == "inline":
            return False
        if previous.formula is not link.formula and link.formula.before.strip(" \n,"):
            return cues.announces_a_step(link.formula)
        return depth < 10 and self.is_announced(previous, depth + 1) and self.establish(previous) is not None

    def _takes_a_root(self, link: Link, previous: Op, current: Op) -> bool:
        """Whether the step picks the negative root, which the positive trial points never reach."""
        is_root = current.head == "=" and "root" in heads(current) - heads(previous)
        return is_root and self.seems_to_follow(link, previous, op("=", current.args[0], neg(current.args[1])))

    def refute(self, link: Link) -> Judgement | None:
        related = next(self.related(link), None) if self.is_announced(link) else None
        if related is None or cues.leans_on_prose(link.formula):
            return None
        other, previous, current = related
        if self._takes_a_root(link, previous, current):
            return None
        candidates: Iterable[Repair] = repairs(current, lambda edited: self.seems_to_follow(link, previous, edited))
        if any(self.seems_to_follow(link, *rest) for _, *rest in self.related(link)):
            turned = current.head in ORDERINGS and Repair(op(MIRRORED[current.head], *current.args), "the direction")
            candidates = [turned] if turned else []  # the boundary is right, so only the direction can be wrong
        for repair in candidates:
            if (
                plain(repair.statement) == plain(previous)
                or not self.ask(link, other, previous, repair.statement).is_established
            ):
                continue
            claim, given = (_at_roots(previous, current), ()) if current.head == "roots" else (current, (previous,))
            found = self.asker.counterexample(link, claim, *given)
            if found.verdict != "refuted" and given:  # it may follow, yet say less than what it rearranges
                found = self.asker.counterexample(link, previous, current)
            if found.verdict == "refuted":
                line = self.reader.note.source.locate(other.formula.segment.start + other.sign.start).line
                written = self.reader.statement(link) or current
                head = repair.statement.head if written.head in ORDERINGS else written.head
                left = written.args[0] if current.head == "roots" else repair.statement.args[0]
                reason = f"this is not the same as line {line}; {repair.kind} is wrong"
                return replace(found, reason=reason, repair=latex(op(head, left, repair.statement.args[1])))
            break
        return None


def _at_roots(polynomial: Op, roots: Op) -> Op:
    letter, formula = roots.args
    return op(
        "and",
        *(op("=", *(substitute(side, {letter: root}) for side in polynomial.args)) for root in both_signs(formula)),
    )


def _boundary(estimator: Estimator, statement: Op) -> list[tuple[int, dict[Term, float]]]:
    """A few points at which the two sides are equal, by the secant method in one letter."""
    key = (statement, frozenset(estimator.small), frozenset(estimator.large))
    if key not in _boundaries:
        if len(_boundaries) > 500:
            _boundaries.clear()
        gap = sub(*statement.args)
        letters = [letter for letter in symbols(statement) if letter not in estimator.small | estimator.large][:4]
        found = (
            next(filter(None, (_root(estimator, gap, x, trial, start) for x in letters for start in _STARTS)), None)
            for trial in range(TRIALS // 2)
        )
        _boundaries[key] = [(trial, fixed) for trial, fixed in enumerate(found) if fixed]
    return _boundaries[key]


_boundaries: dict[object, list[tuple[int, dict[Term, float]]]] = {}


def _root(estimator: Estimator, gap: Term, letter: Sym, trial: int, start: float) -> dict[Term, float] | None:
    x, y = start, start * 1.1
    at_x = estimator.at(gap, trial, {letter: x})
    for _ in range(25):
        at_y = estimator.at(gap, trial, {letter: y})
        if abs(at_y) < 1e-12:
            return {letter: y} if 1e-6 < y < 1e6 else None
        if not math.isfinite(at_y - at_x) or at_y == at_x:
            return None
        x, y, at_x = y, y - at_y * (y - x) / (at_y - at_x), at_y
    return None
