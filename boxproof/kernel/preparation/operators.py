"""Derivatives are carried out, and means and unstated ranges get their conditions."""

from ...terms import Num, Op, Sym, Term, latex
from ...terms.tree import (
    BINDERS,
    INFINITY,
    MOMENTS,
    ONE,
    add,
    conjunction,
    conjuncts,
    heads,
    is_op,
    op,
    rebuilt,
    substitute,
    symbols,
    walk,
)
from ..budget import GiveUp, bounded
from ..definedness import MINUS_INFINITY, conditions, is_integer
from ..derivative import derivative, two_sided
from ..model import Model, name
from .binding import canonical


def finished(term: Term, model: Model, facts: list[Term]) -> Term:
    def finish(part: Term) -> Term:
        if not isinstance(part, Op):
            return part
        _refuse_doubtful_scope(part, model)
        if part.head == "diff":
            body, variable = part.args
            _refuse_hidden_dependence(body, variable, facts, model)
            return bounded(derivative(canonical(body), variable), "it is differentiated")
        if part.head in ("E", "Cov"):
            return _with_existence(part, model)
        if part.head in BINDERS and part.head not in ("for_integers", "for_reals"):
            body, variable, *ends = part.args
            if _tied_to(variable, facts) & set(symbols(body)):
                raise GiveUp(
                    f"a hypothesis ties {latex(variable)}, the variable of a sum or the like, to another letter"
                )
            if is_op(size := ends[-1], "call") and size.args[0] == Sym(r"\#"):
                # The sum runs over the members of an unknown set, not over 1, 2, ...
                return op(
                    part.head, substitute(body, {variable: op("call", Sym(r"\in"), size, variable)}), variable, *ends
                )
        return part

    return canonical(rebuilt(term, finish))


def true_domain(claim: Term, model: Model) -> tuple[Term, ...]:
    """Conditions that hold wherever the claim has a meaning. The rules of calculus ask for more, as at a kink."""
    names: dict[Term, Sym] = {}

    def unknown(part: Term) -> Term:
        if not is_op(part, "diff"):
            return part
        value = op("call", names.setdefault(part, Sym(f"[derivative #{len(names)}]")), *symbols(part))
        return op("provided", value, op("defined", part.args[0]), *two_sided(*part.args))

    return conditions(finished(rebuilt(claim, unknown), model, []))


def _refuse_doubtful_scope(term: Op, model: Model) -> None:
    if term.head in ("sum", "prod", "union") and (term.args[2] == INFINITY or term.args[3] == MINUS_INFINITY):
        raise GiveUp("a range runs backwards from infinity")
    if term.head in (*BINDERS, "diff"):
        for law in model.laws:
            if term.args[1] in symbols(law.trials, *law.chances) and set(law.counts) & set(walk(term.args[0])):
                raise GiveUp("it is not clear whether a law varies with its parameter")
    # What a range or a case says of one outcome must not be taken to hold for all of them.
    tests = term.args[2:] if term.head in BINDERS else term.args[1::2] if term.head == "cases" else ()
    if any(map(model.is_random, tests)) and heads(term) & {*MOMENTS, "Pr"}:
        raise GiveUp("a statement about one outcome is mixed with one about the whole law")


def _refuse_hidden_dependence(body: Term, variable: Term, facts: list[Term], model: Model) -> None:
    """Under p + q = 1, it is not clear whether d/dp holds q fixed."""
    if isinstance(body, Sym) and body != variable:
        raise GiveUp(f"{latex(body)} is differentiated, but not defined")
    at_a_point = [fact for fact in facts if is_op(fact, "=") and fact.args[0] == variable in symbols(body)]
    if _tied_to(variable, [fact for fact in facts if fact not in at_a_point]) & set(symbols(body)):
        raise GiveUp("a hypothesis ties the variable of a derivative to another letter")
    if variable in model.random:
        raise GiveUp("the variable of a derivative is random")


def _tied_to(variable: Term, facts: list[Term]) -> set[Term]:
    """The other letters that a chain of equations relates to the variable. To be an index is no such relation."""
    equations = [{*symbols(rebuilt(fact, name))} for fact in facts if is_op(fact, "=")]
    tied = {variable}
    for _ in equations:
        tied = tied.union(*(letters for letters in equations if letters & tied))
    return tied - {variable}


def _with_existence(moment: Op, model: Model) -> Term:
    """Finite moments cover polynomials. The mean of anything else must be assumed to exist."""
    if not model.random:
        raise GiveUp("no letter is declared random")

    def is_tame(term: Term) -> bool:
        match term:
            case Op("add" | "neg" | "mul" | "abs" | "min" | "max", parts):
                return all(map(is_tame, parts))
            case Op("pow", (inside, Num(_, 0))):
                return is_tame(inside)
            case Op("div", (inside, other)) if not model.is_random(other):
                return is_tame(inside)
            case Op("sum", (inside, _, *ends)) if not model.is_random(add(*ends)) and "infinity" not in heads(*ends):
                return is_tame(inside)
        return model.variables(term) in ([], [term])

    return moment if all(map(is_tame, moment.args)) else op("provided", moment, op("finite", moment))


def unstated_ranges(claim: Term, model: Model) -> list[Term]:
    """A sum over an unknown set is treated as a finite one, and a region as an interval."""
    facts: list[Term] = []
    for part in walk(claim):
        if is_op(part, *BINDERS) and name(end := part.args[-1]) in (Sym(r"\#"), Sym(r"\sup")):
            if not model.convergent:
                raise GiveUp("a range is not stated")
            if not any(letter.name[0] == "#" for letter in symbols(end)):
                facts += conjuncts(
                    conjunction([is_integer(end), op(">=", end, ONE)])
                    if part.head != "integral"
                    else op("<", *part.args[2:])
                )
    return facts
