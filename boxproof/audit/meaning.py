"""Compare an old and a new statement. The kernel proves each equivalence and confirms each difference."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import kernel
from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import (
    MIRRORED,
    MOMENTS,
    RELATIONS,
    conjunction,
    conjuncts,
    heads,
    is_op,
    is_statement,
    op,
    plain,
    symbols,
    walk,
    with_sign,
)
from .changes import Meaning

_WORST_FIRST = ("changed", "undecided", "domain", "equivalent")
_MODELS = ("random", "independent", "iid", "exchangeable", "sim", "matrices")
_COMPOUNDS = ("clauses", "iff", "implies", "Binomial", "Bernoulli", "Multinomial")
_TRUE = ("proved", "conditional")
_SWAPPED = Meaning("equivalent", "the sides are swapped")


class Version(NamedTuple):
    statement: Term
    hypotheses: tuple[Term, ...] = ()
    context: tuple[Term, ...] = ()
    """What helps to read it but is compared elsewhere, such as the definitions of its letters."""


def unread(spelling: str) -> Term:
    """Stands for notation that is not understood. It is the same only as itself."""
    return op("unread", Sym(spelling))


def compare(old: Version, new: Version, seconds: float) -> Meaning | None:
    """None if nothing but the notation changed."""
    found = [_hypotheses(old, new, seconds)]
    if plain(old.statement) != plain(new.statement):
        # Where the hypotheses were changed too and now exclude each other, the new ones count.
        shared = tuple(dict.fromkeys((*old.hypotheses, *new.hypotheses, *new.context)))
        exclusive = kernel.decide(op("=", Sym("x"), Sym("x")), shared, seconds).verdict == "contradictory"
        given = (*new.hypotheses, *new.context) if exclusive else shared
        found.insert(0, _Comparison(given, seconds).formulas(plain(old.statement), plain(new.statement)))
    return worst([meaning for meaning in found if meaning])


def worst(meanings: Sequence[Meaning]) -> Meaning | None:
    return min(meanings, key=lambda meaning: _WORST_FIRST.index(meaning.change), default=None)


def _hypotheses(old: Version, new: Version, seconds: float) -> Meaning | None:
    before, after = (
        [plain(part) for whole in version.hypotheses for part in conjuncts(whole)] for version in (old, new)
    )
    dropped, added = [h for h in before if h not in after], [h for h in after if h not in before]
    if not dropped and not added:
        return None

    def follow(statements: list[Term], given: list[Term]) -> list[kernel.Decision]:
        undecided = kernel.Decision("unproved")
        return [
            undecided if is_op(s, *_MODELS) else kernel.decide(s, (*given, *new.context), seconds) for s in statements
        ]

    lost, gained = follow(dropped, after), follow(added, before)
    weaker, stronger = (any(decision.verdict != "proved" for decision in side) for side in (lost, gained))
    was, now = (", ".join(map(latex, side)) for side in (dropped, added))
    if not weaker and not stronger:
        return Meaning("equivalent", f"the hypotheses are rewritten: {was or 'nothing'} became {now or 'nothing'}")
    how = "replaced" if weaker and stronger else "weakened" if weaker else "strengthened"
    detail = (
        f"hypothesis {how}: {was} became {now}"
        if dropped and added
        else f"hypothesis {'added' if added else 'dropped'}: {was or now}"
    )
    point = next((decision.counterexample.point for decision in (*lost, *gained) if decision.counterexample), None)
    return Meaning("domain", detail, point)


def _sides(statement: Term) -> tuple[list[Term], list[str]]:
    """The sides and the signs of a chain. Anything else is one side."""
    links = [link for link in conjuncts(statement) if is_op(link, *RELATIONS)]
    joined = all(first.args[1] == second.args[0] for first, second in zip(links, links[1:], strict=False))
    if len(links) != len(conjuncts(statement)) or not joined:
        return [statement], []
    return [links[0].args[0], *(link.args[1] for link in links)], [link.head for link in links]


def _places(sides: list[Term]) -> int:
    """The most decimal places shown, which say what an approximation claims."""
    return max((part.places for side in sides for part in walk(side) if isinstance(part, Num)), default=0)


class _Comparison:
    def __init__(self, hypotheses: tuple[Term, ...], seconds: float) -> None:
        self.hypotheses, self.seconds = hypotheses, seconds

    def decide(self, claim: Term, *more: Term) -> kernel.Decision:
        return kernel.decide(claim, (*self.hypotheses, *more), self.seconds)

    def formulas(self, old: Term, new: Term) -> Meaning:
        if is_op(old, "iff") and is_op(new, "iff") and old.args == new.args[::-1]:
            return _SWAPPED
        if is_op(old, *_COMPOUNDS) and is_op(new, old.head) and len(old.args) == len(new.args):
            return self.pairwise(old.args, new.args)
        if heads(old, new) & {"unread", "clauses"}:
            return Meaning("undecided", "the notation is not understood")
        if is_statement(old) != is_statement(new):
            return Meaning("undecided", "a quantity and a relation cannot be compared")
        if is_statement(old):
            return self.statements(old, new)
        # To the kernel, a ± b = c would say that either sign gives c.
        readings = dict.fromkeys((with_sign(old, sign), with_sign(new, sign)) for sign in "+-")
        return worst([self.same("=", *pair) for pair in readings]) or Meaning("equivalent")

    def statements(self, old: Term, new: Term) -> Meaning:
        (before, signs), (after, new_signs) = _sides(old), _sides(new)
        mirrored = [MIRRORED.get(sign, "") for sign in reversed(new_signs)]
        if signs == mirrored and before == after[::-1]:
            return _SWAPPED
        if signs == mirrored != new_signs:
            after, new_signs = after[::-1], mirrored
        by_sides = self.pairwise(before, after) if signs and signs == new_signs else None
        if by_sides and by_sides.change in ("equivalent", "domain"):
            is_rounded_anew = "approx" in signs and _places(before) != _places(after)
            return Meaning("undecided", "it is rounded to other digits") if is_rounded_anew else by_sides
        keeps_its_name = before[0] == after[0] and (
            isinstance(before[0], Sym) or is_op(before[0], "call", "Pr", *MOMENTS)
        )
        if by_sides and by_sides.change == "changed" and (keeps_its_name or len(signs) > 1):
            return by_sides
        # It may be rearranged. But any two truths hold at the same points, whatever they say, as do two falsehoods.
        whole = self.same("iff", old, new)
        agree, verdict = whole.change in ("equivalent", "domain"), self.decide(old).verdict
        if verdict == "refuted" and not (agree and self.decide(op("not", old)).verdict in _TRUE):
            return whole
        if by_sides or not agree:
            return by_sides or whole
        if verdict in _TRUE and {*signs, *new_signs} == {"="}:  # all the sides of each have one value
            return worst([whole, self.formulas(before[0], after[0])]) or whole
        return Meaning("undecided", "they hold at the same points, but may not say the same")

    def pairwise(self, before: Sequence[Term], after: Sequence[Term]) -> Meaning:
        found = [self.formulas(old, new) for old, new in zip(before, after, strict=True) if old != new]
        return worst(found) or Meaning("equivalent")

    def same(self, relation: str, old: Term, new: Term) -> Meaning:
        decision = self.decide(op(relation, old, new))
        if decision.counterexample:
            return Meaning("changed", "", decision.counterexample.point, decision.counterexample.sides)
        if decision.verdict == "proved":
            return Meaning("equivalent", f"by {decision.method}")
        if decision.verdict != "conditional":
            return Meaning("undecided", decision.method)
        # They agree wherever both are defined. Is each defined wherever the other is?
        for first, second, now in ((old, new, "undefined"), (new, old, "defined")):
            outcome = self.decide(_defined(second), _defined(first))
            if outcome.undefined_at:
                return Meaning(
                    "domain", f"newly {now} unless {' and '.join(outcome.conditions)}", outcome.undefined_at.point
                )
            if outcome.verdict != "proved":
                return Meaning(
                    "undecided", "they agree where both are defined, but may not be defined at the same points"
                )
        return Meaning("equivalent", f"by {decision.method}")


def _defined(term: Term) -> Term:
    """A statement that is true exactly where the term is defined."""
    if isinstance(term, Op) and is_statement(term):
        return conjunction(map(_defined, term.args))
    return op("=", term, term)


def about(statement: Term, hypotheses: Sequence[Term]) -> tuple[Term, ...]:
    """The hypotheses that bear on a statement's letters, directly or through each other."""
    letters = {letter.name for letter in symbols(statement)}
    for _ in hypotheses:
        letters.update(*({x.name for x in symbols(h)} for h in hypotheses if letters & {x.name for x in symbols(h)}))
    return tuple(h for h in hypotheses if letters & {x.name for x in symbols(h)})
