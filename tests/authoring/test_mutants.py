"""Change each sign, constant, exponent and relation of each boxed formula. No such slip may be proved."""

import pytest

import boxproof
from boxproof import Result
from boxproof.terms import Num, Op, latex
from boxproof.terms.tree import neg

BOXED = [
    "proportion.variance", "wald.interval", "wilson.quadratic", "wilson.roots", "wilson.twelve_of_sixteen",
    "wilson.all_successes", "wilson.no_successes", "exact_bounds.all_success_bound", "exact_bounds.zero_failure_bound",
    "paired.variance", "discordance.difference", "discordance.variance", "mcnemar.null_law", "mcnemar.exact_p_value",
    "mcnemar.chi_squared", "mcnemar.first_study", "mcnemar.second_study", "multiplicity.familywise_error",
    "planning.sample_size",
]  # fmt: skip
OTHER_RELATIONS = {"=": ("<", ">", "!="), "<=": ("<", ">=", "=")}


def mutants(term):
    if isinstance(term, Num):
        yield Num(term.digits + 1, term.places)
    if not isinstance(term, Op):
        return
    if term.head == "neg":
        yield term.args[0]
    if term.head == "pm":
        yield term._replace(head="mp")
    if term.head == "pow":
        yield term._replace(args=(term.args[0], neg(term.args[1])))
    yield from (term._replace(head=other) for other in OTHER_RELATIONS.get(term.head, ()))
    for position, part in enumerate(term.args):
        flips = term.head == "add" and not (isinstance(part, Op) and part.head in ("neg", "pm"))
        for changed in (*mutants(part), *([neg(part)] if flips else [])):
            yield term._replace(args=(*term.args[:position], changed, *term.args[position + 1 :]))


@pytest.mark.parametrize("name", BOXED)
def test_every_mutant_is_rejected(name):
    result = boxproof.load("statistics")[name]
    assert result.proof.verdict == "proved"
    statements = [mutant for mutant in mutants(result.statement) if mutant.args[0] == result.lhs]
    assert statements
    for statement in statements:
        topic = result.topic
        mutant = Result(topic, result.body, statement, result.given, result.defines, result.is_example, result.place)
        position = topic.entries.index(result)
        topic.entries[position] = mutant
        try:
            assert mutant.proof.verdict != "proved", latex(statement)
        finally:
            topic.entries[position] = result
