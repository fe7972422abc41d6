"""Names for bound variables."""

from itertools import count

from ...terms import Op, Sym, Term
from ...terms.tree import BINDERS, is_op, op, rebuilt, substitute, symbols, walk


def canonical(term: Term) -> Term:
    """Name each bound variable after its binder's height. No free variable has such a name, so none is captured."""
    return rebuilt(term, lambda part: bind(part.head, *part.args) if is_op(part, *BINDERS) else part)


def bind(head: str, body: Term, variable: Term, *ends: Term) -> Op:
    inner = [part.args[1] for part in walk(body) if is_op(part, *BINDERS)]
    heights = [int(letter.name[1:]) for letter in inner if isinstance(letter, Sym) and letter.name[0] == "#"]
    taken = set(symbols(body)) - {variable}
    renamed = next(new for height in count(max(heights, default=0) + 1) if (new := Sym(f"#{height}")) not in taken)
    return op(head, substitute(body, {variable: renamed}), renamed, *ends)
