"""An equation between indefinite integrals says that its sides have one derivative."""

from ..terms import Op, Sym, Term
from ..terms.tree import add, heads, is_op, op, substitute, symbols, walk

UP_TO_A_CONSTANT = r"\text{the sides are antiderivatives, so their derivatives are compared}"


def differentiated(statement: Op) -> Op | None:
    """∫f dx = F + C as f = F'. Not so ∫f dx = 1, whose range is merely unstated."""
    integrals = [part for part in walk(statement) if is_op(part, "integral")]
    if not integrals or not all(map(_is_indefinite, integrals)) or len({part.args[1] for part in integrals}) > 1:
        return None
    variable = integrals[0].args[1]
    if variable not in symbols(substitute(statement, dict.fromkeys(integrals, Sym("")))):
        return None
    left, right = (_derivative(side, variable) for side in statement.args)
    return op("=", left, right) if left and right and "call" not in heads(left, right) else None


def _is_indefinite(integral: Op) -> bool:
    _, variable, _, end = integral.args
    return end == op("call", Sym(r"\sup"), op("phrase", variable))


def _derivative(side: Term, variable: Term) -> Term | None:
    """None unless each integral is a term of the side, with at most a constant factor."""
    terms = side.args if is_op(side, "add") else (side,)
    rest = [term for term in terms if "integral" not in heads(term)]
    integrands = [_integrand(term, variable) for term in terms if term not in rest]
    if not all(integrands):
        return None
    return add(*([op("diff", add(*rest), variable)] if rest else []), *filter(None, integrands))


def _integrand(term: Term, variable: Term) -> Term | None:
    if is_op(term, "integral"):
        return term.args[0]
    if not is_op(term, "neg", "mul") or variable in symbols(*term.args[:-1]) or "integral" in heads(*term.args[:-1]):
        return None
    inside = _integrand(term.args[-1], variable)
    return inside and term._replace(args=(*term.args[:-1], inside))
