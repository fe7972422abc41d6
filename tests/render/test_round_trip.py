"""Every printed formula reads back as the tree that it was printed from."""

from hypothesis import given, settings
from hypothesis import strategies as st

from boxproof.latex import read
from boxproof.render.to_markdown import portable
from boxproof.render.widths import broken
from boxproof.terms import Num, Op, Sym, latex
from boxproof.terms.tree import DECLARATIONS, PI, TWO, E, is_op, op, plain

FUNCTIONS = ["exp", "log", "sin", "Phi", "Phi_inverse", "Gamma", "E", "Var"]
letters = st.sampled_from([*map(Sym, ["x", "y", "n", "d", "k"]), Sym(r"\alpha"), Sym(r"\hat{p}"), Sym(r"\mathrm{TP}")])
indices = st.sampled_from([(Sym("i"),), (Num(1),), (Num(12),), (Sym("i"), Sym("j")), (Sym("+"),), (Num(1), Num(2))])
numbers = st.builds(Num, st.integers(0, 1200), st.integers(0, 2))
leaves = letters | numbers | st.builds(Sym, st.sampled_from("xp"), indices) | st.sampled_from([E, PI])
variables = st.sampled_from([Sym("j"), Sym("t")])


def node(head, *parts, styles=("",)):
    return st.builds(Op, st.just(head), st.tuples(*parts), st.sampled_from(styles))


def grown(part):
    several = st.lists(part, min_size=2, max_size=3).map(tuple)
    unary = st.sampled_from(
        [
            "neg",
            "pm",
            "abs",
            "floor",
            "ceil",
            "factorial",
            "exp",
            "log",
            "sin",
            "Phi",
            "Phi_inverse",
            "Gamma",
            "E",
            "Var",
        ]
    )
    return st.one_of(
        st.builds(Op, st.just("add"), several, st.just("")),
        st.builds(Op, st.just("mul"), several, st.sampled_from(["", "", "cdot", "times"])),
        node("div", part, part, styles=("", "slash")),
        node("pow", part, part),
        node("root", part, st.just(TWO) | leaves),
        st.builds(op, unary, part),
        st.builds(op, st.sampled_from(["binom", "min", "max", "Cov", "log_base"]), part, part),
        st.builds(op, st.sampled_from(["sum", "prod", "integral"]), part, variables, leaves, leaves),
        node("diff", part, variables),
        node("limit", part, variables, leaves),
    )


quantities = st.recursive(leaves, grown, max_leaves=8)
relations = st.builds(op, st.sampled_from(["=", "!=", "<", "<=", ">", ">=", "approx"]), quantities, quantities)
statements = st.builds(op, st.sampled_from(["and", "or", "iff", "implies"]), relations, relations)


def assert_reads_back(term):
    text = latex(term)
    for spelling in (text, portable(text), " ".join(broken(text, 5))):
        assert plain(read(spelling)) == plain(term), spelling


@settings(derandomize=True, deadline=None, max_examples=300)
@given(quantities | relations | statements)
def test_any_tree_reads_back(term):
    assert_reads_back(term)


def test_every_shipped_formula_reads_back(statistics):
    for result in statistics.results:
        terms = [result.statement, *(premise.statement for premise in result.proof.premises)]
        for calculation in result.proof.calculations:
            terms += [calculation.start, *(step.term for step in calculation.steps)]
        for term in terms:
            text = latex(term)
            if not is_op(term, *DECLARATIONS):  # these are printed as words
                assert plain(result.topic.read(text)) == plain(term), text
                assert plain(result.topic.read(portable(text))) == plain(term), text
