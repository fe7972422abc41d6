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
from .algebra.context import Context
from .budget import GiveUp
from .definedness import conditions, is_integer
from .model import Model, Schema, binomial_mass, name, row
from .notation import without_plus_minus
from .preparation.declarations import declared_model, support
from .preparation.definitions import Definitions
from .preparation.names import Names, declared, is_index_letter
from .preparation.operators import finished, true_domain, unstated_ranges

_PREMISES = frozenset({"implies", "iff", "cases", "when"})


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
    coincidences: tuple[Term, ...]
    """What else a counterexample must respect. No proof may use it."""
    domain: tuple[Term, ...] | None
    """For a claim with a derivative, what its meaning implies. A conditional verdict may assume no more."""


@lru_cache(maxsize=1024)
def prepare(claim: Term, hypotheses: tuple[Term, ...]) -> Problem:
    claim, given = _conditional_law(claim)
    written = [without_plus_minus(part) for hypothesis in (*hypotheses, *given) for part in conjuncts(hypothesis)]
    names, variables = Names([claim, *written]), set(symbols(claim, *written))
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
    spelt_out = definitions.applied(claim)
    claim = finished(spelt_out, model, definitions.facts)
    domain = true_domain(spelt_out, model) if "diff" in heads(spelt_out) else None
    facts = [finished(fact, model, []) for fact in definitions.facts]
    facts += unstated_ranges(claim, model)
    if model.random:
        supports = [definitions.applied(fact) for declaration in declarations for fact in support(declaration)]
        _refuse_one_outcome(claim, facts, supports, model)
    schemas = tuple(Schema(f, frozenset(indices & set(symbols(f)))) for f in facts if indices & set(symbols(f)))
    defined = tuple((letter, value) for letter, value in definitions.values.items() if isinstance(letter, Sym))
    doubtful = ranged or names.confusable or names.may_speak_of_others(written)
    doubtful = doubtful or not all(schema.binds_each_element for schema in schemas)
    refutable = not (doubtful or "matrices" in heads(*declarations) or model.convergent)
    coincidences = tuple(map(definitions.applied, names.coincidences(variables)))
    return Problem(claim, tuple(dict.fromkeys(facts)), schemas, model, defined, refutable, coincidences, domain)


def _refuse_one_outcome(claim: Term, facts: list[Term], supports: list[Term], model: Model) -> None:
    """A premise, or a hypothesis on a count with a known law, is about one outcome. A mean is about them all."""
    if not heads(claim, *facts) & {*MOMENTS, "Pr"}:
        return
    assumed = [part for fact in facts if fact not in supports for part in (*conditions(fact), fact)]
    counts = {count for law in model.laws for count in law.counts}
    on_counts = [
        fact
        for fact in (*assumed, *conditions(claim))
        if counts & set(map(name, model.variables(fact))) and not is_op(fact, "defined")
    ]
    known = [fact for fact in (*facts, *conditions(claim)) if fact in supports or not model.is_random(fact)]
    restricted = on_counts and not Context(model).assuming(*known).entails(*on_counts)
    if restricted or (model.is_random(claim) and heads(claim) & {*MOMENTS, "Pr"} and heads(claim) & _PREMISES):
        raise GiveUp("a statement about one outcome is mixed with one about the whole law")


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
