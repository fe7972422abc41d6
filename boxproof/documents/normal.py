"""Links such as P(Z > 1.5) = 0.0668, whose figures come from a table of the standard normal law."""

import math
from dataclasses import replace

from ..terms import Op, Sym, Term
from ..terms.tree import MIRRORED, ONE, ORDERINGS, TWO, is_op, mul, op, rebuilt, sub
from . import cues, rounding
from .arithmetic import judge_arithmetic
from .asking import Asker
from .findings import Judgement
from .note import Link
from .reading import Reading

_Z = Sym("Z")
_STANDARD = r"Z \text{ is standard normal}"


def judge_tabled(asker: Asker, link: Link) -> Judgement | None:
    """None unless the figures agree, or are far apart in a note about the normal law. P(Z > 2) is often 0.025."""
    has_z = any(token.text == "Z" for side in link.sides for token in side)
    events = asker.reader.with_events(link) if has_z and link.relation in ("=", "approx") else None
    if events is None:
        return None
    statement = op(events.head, *(rebuilt(side, _with_phi) for side in events.args))
    if not rounding.is_arithmetic(statement):
        return None
    found = judge_arithmetic(asker, link, [Reading(statement, (_STANDARD,))])
    is_far = not math.isclose(*map(rounding.value, statement.args), rel_tol=0.15, abs_tol=0.002)
    if found.verdict == "refuted" and is_far and cues.mentions_normal_law(link.formula, asker.reader.note.source):
        return replace(found, conditions=(_STANDARD,))
    return found if found.is_established else None


def _with_phi(term: Term) -> Term:
    match term:
        case Op("Pr", (Op("and", (Op("<" | "<=", (low, middle)), Op("<" | "<=", (again, high)))),)):
            is_band = middle == again == _Z and rounding.value(low) <= rounding.value(high)
            return sub(op("Phi", high), op("Phi", low)) if is_band else term
        case Op("Pr", (Op(head, (left, right)),)) if head in ORDERINGS:
            sign, variable, end = (MIRRORED[head], right, left) if rounding.is_arithmetic(left) else (head, left, right)
            below: Term = op("Phi", end)
            if is_op(variable, "abs") and rounding.value(end) >= 0:
                variable, below = variable.args[0], sub(mul(TWO, below), ONE)
            return term if variable != _Z else below if "<" in sign else sub(ONE, below)
    return term
