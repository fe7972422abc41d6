"""Turn a claim and its hypotheses into the form that both the prover and the refuter work on."""

from functools import lru_cache
from typing import NamedTuple

from ..terms import Op, Sym, Term
from ..terms.tree import (
    BINDERS,
    DECLARATIONS,
    MOMENTS,
    ZERO,
    conjuncts,
    heads,
    is_op,
    op,
    substitute,
    symbols,
    walk,
)
from . import matrices
from .budget import GiveUp
from .definedness import is_integer
from .model import Model, Schema, binomial_mass, row
from .notation import without_plus_minus
from .preparation.declarations import declared_model, support
from .preparation.definitions import Definitions
from .preparation.names import Names, declared, is_index_letter
from .preparation.operators import finished, unstated_ranges


class Problem(NamedTuple):
    """Here a symbol has no subscript: x_i in a sum is a call of x, and p_b is one name."""

    claim: Term
    facts: tuple[Term, ...]
    schemas: tuple[Schema, ...]
    model: Model
    defined: tuple[tuple[Term, Term], ...]
    """Letters that a hypothesis defines, and that have been replaced by their values."""
    refutable: bool
    """False where a point that falsifies the tree might not falsify what the author meant."""


@lru_cache(maxsize=1024)
def prepare(claim: Term, hypotheses: tuple[Term, ...]) -> Problem:
    claim, given = _conditional_law(claim)
    written = [without_plus_minus(part) for hypothesis in (*hypotheses, *given) for part in conjuncts(hypothesis)]
    names = Names([claim, *written])
    claim = names.resolved(without_plus_minus(claim))
    statements = [part for hypothesis in written for part in conjuncts(names.resolved(hypothesis))]
    declarations = [s for s in statements if is_op(s, *DECLARATIONS, "sim", "convergent", "matrices")]
    facts = [s for s in statements if s not in declarations] + [f for d in declarations for f in support(d)]
    indices, ranged = _index_letters(claim, facts, declarations)

    for declaration in declarations:
        if declaration.head == "matrices":
            if any(set(symbols(fact)) & set(declaration.args) for fact in facts):
                raise GiveUp("hypotheses about matrices are not understood")
            claim = matrices.expanded(claim, frozenset(declaration.args))
    definitions = Definitions(claim, facts, declarations, indices)
    model = declared_model([definitions.applied(d) for d in declarations], names)
    claim = finished(definitions.applied(claim), model, definitions.facts)
    facts = [finished(fact, model, []) for fact in definitions.facts]
    facts += unstated_ranges(claim, model)
    if (
        heads(claim) & {*MOMENTS, "Pr"}
        and model.is_random(claim)
        and heads(claim) & {"implies", "iff", "cases", "when"}
    ):
        raise GiveUp("a statement about one outcome is mixed with one about the whole law")
    schemas = tuple(Schema(f, frozenset(indices & set(symbols(f)))) for f in facts if indices & set(symbols(f)))
    defined = tuple((letter, value) for letter, value in definitions.values.items() if isinstance(letter, Sym))
    doubtful = ranged or names.confusable or not all(schema.binds_each_element for schema in schemas)
    refutable = not (doubtful or "matrices" in heads(*declarations) or model.convergent)
    return Problem(claim, tuple(dict.fromkeys(facts)), schemas, model, defined, refutable)


def _conditional_law(claim: Term) -> tuple[Term, list[Term]]:
    """`b | m ~ Binomial(m, p)` says what Pr(b = j | m = M) is, for every M that can occur."""
    match claim:
        case Op("sim", (Op("given", (count, condition)), Op("Binomial", (trials, chance)))):
            j, observed = Sym(r"\text{the count}"), Sym(r"\text{the condition}")
            n, p = (substitute(part, {condition: observed}) for part in (trials, chance))
            event = op("=", condition, observed)
            mass = binomial_mass(n, p, j)
            given: list[Term] = [is_integer(j), is_integer(observed), op("<=", ZERO, j), op("<=", j, n)]
            return op("=", op("Pr", op("given", op("=", count, j), event)), mass), [
                *given,
                op(">", op("Pr", event), ZERO),
            ]
    return claim, []


def _index_letters(claim: Term, facts: list[Term], declarations: list[Op]) -> tuple[set[Term], bool]:
    """The letters that hypotheses use for "every index", and whether one more has a range of its own."""
    parts = [part for term in (claim, *facts) for part in walk(term)]
    running = {part.args[1] for part in parts if is_op(part, *BINDERS)}
    running |= {index for d in declarations for variable in declared(d) for index in row(variable)}
    indices, ranged = set(), False
    for letter in running:
        mentioning = [fact for fact in facts if letter in symbols(fact)]
        as_index = [any(letter in row(part) for part in walk(fact)) for fact in mentioning]
        if all(as_index):
            indices.add(letter)
        else:
            ranged |= any(letter in symbols(*row(part)) for fact in mentioning for part in walk(fact))
    # With x_i > 0 and a sum over k, the author may well mean every x_k.
    loose = {index for fact in facts for part in walk(fact) for index in row(part) if is_index_letter(index)}
    return indices, ranged or bool((loose & set(symbols(*facts))) - running - set(symbols(claim)))
