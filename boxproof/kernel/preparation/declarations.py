"""From declarations of random variables to a model."""

from collections.abc import Iterable

from ...terms import Op, Sym, Term
from ...terms.tree import DECLARATIONS, ZERO, add, is_op, op, symbols
from ..budget import GiveUp
from ..definedness import is_integer
from ..model import Law, Model, name, row
from .names import Names, declared, is_index_letter

CONVERGENT = op("convergent")


def support(declaration: Op) -> list[Term]:
    """Counts are whole numbers that add up to no more than the number of trials."""
    if declaration.head != "sim":
        return []
    counts, law = declared(declaration), declaration.args[1]
    named = all(isinstance(count, Sym) or is_op(count, "call") for count in counts)
    distinct = len({name(count) for count in counts}) == len(counts) and len({row(count) for count in counts}) == 1
    if not is_op(law, "Multinomial") or len(law.args) != len(counts) + 1 or not named or not distinct:
        raise GiveUp("this law is not known")
    if set(symbols(law)) & set(symbols(*counts)) or not all(map(is_index_letter, row(counts[0]))):
        raise GiveUp("a law must be the same in every row")
    bounds = [fact for count in counts for fact in (is_integer(count), op(">=", count, ZERO))]
    return [op("defined", law), *bounds, op("<=", add(*counts), law.args[0])]


def declared_model(declarations: Iterable[Term], names: Names) -> Model:
    model = Model()
    for declaration in (d for d in declarations if is_op(d, *DECLARATIONS, "sim", "convergent")):
        variables = declared(declaration)
        group = frozenset(map(name, variables))
        model = model._replace(random=model.random.union(*map(names.family, group)))
        rows = {row(variable) for variable in variables}
        in_rows = len(rows) == 1 and all(len(found) == 1 and is_index_letter(found[0]) for found in rows)
        if declaration.head in ("iid", "exchangeable") and not in_rows:
            raise GiveUp("rows are declared with one index, as in A_i, B_i")
        if declaration.head == "independent":
            if not in_rows and rows != {()}:
                raise GiveUp("independence is declared of letters, or of sequences with one index")
            model = model._replace(independent=(*model.independent, group))
        if declaration.head in ("independent", "iid") and in_rows:
            model = model._replace(independent_rows=(*model.independent_rows, group))
        if declaration.head in ("iid", "exchangeable"):
            model = model._replace(exchangeable_rows=(*model.exchangeable_rows, group))
        if declaration.head == "sim" and is_op(given := declaration.args[1], "Multinomial"):
            model = model._replace(laws=(*model.laws, Law(tuple(map(name, variables)), given.args[0], given.args[1:])))
        if declaration == CONVERGENT:
            model = model._replace(convergent=True)
    for law in model.laws:
        counts = set(law.counts)
        twice = sum(bool(counts & set(other.counts)) for other in model.laws) > 1
        if (
            twice
            or any(len(counts & group) > 1 for group in model.independent)
            or model.is_random(add(law.trials, *law.chances))
        ):
            raise GiveUp("the laws may contradict each other")
    return model
