"""Turn a claim and its hypotheses into the form that both the prover and the refuter work on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import (
    BINDERS,
    DECLARATIONS,
    MOMENTS,
    ONE,
    ZERO,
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
)  # fmt: skip
from . import matrices
from .budget import GiveUp, seconds_left
from .definedness import is_integer
from .derivative import derivative
from .model import Law, Model, Schema, binomial_mass, name, row
from .notation import basic, without_plus_minus

CONVERGENT = op("convergent")
MAX_NODES = 50_000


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
    names = _Names([claim, *written])
    claim = names.resolved(without_plus_minus(claim))
    statements = [part for hypothesis in written for part in conjuncts(names.resolved(hypothesis))]
    declarations = [s for s in statements if is_op(s, *DECLARATIONS, "sim", "convergent", "matrices")]
    facts = [s for s in statements if s not in declarations] + [f for d in declarations for f in _support(d)]
    indices, ranged = _index_letters(claim, facts, declarations)

    for declaration in declarations:
        if declaration.head == "matrices":
            if any(set(symbols(fact)) & set(declaration.args) for fact in facts):
                raise GiveUp("hypotheses about matrices are not understood")
            claim = matrices.expanded(claim, frozenset(declaration.args))
    definitions = _Definitions(claim, facts, declarations, indices)
    model = _model([definitions.applied(d) for d in declarations], names)
    claim = _finished(definitions.applied(claim), model, definitions.facts)
    facts = [_finished(fact, model, []) for fact in definitions.facts]
    facts += _unstated_ranges(claim, model)
    if (
        heads(claim) & {*MOMENTS, "Pr"}
        and model.is_random(claim)
        and heads(claim) & {"implies", "iff", "cases", "when"}
    ):
        raise GiveUp("a statement about one outcome is mixed with one about the whole law")
    schemas = tuple(Schema(f, frozenset(indices & set(symbols(f)))) for f in facts if indices & set(symbols(f)))
    defined = tuple((letter, value) for letter, value in definitions.values.items() if isinstance(letter, Sym))
    refutable = not (ranged or names.confusable or "matrices" in heads(*declarations) or model.convergent)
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


class _Names:
    """A subscript is an index if the letter is ever indexed by a bound variable or by arithmetic."""

    def __init__(self, terms: Sequence[Term]) -> None:
        parts = [part for term in terms for part in walk(term)]
        self.bound = {part.args[1] for part in parts if is_op(part, *BINDERS, "diff")}
        self.declared = {
            variable
            for part in parts
            if is_op(part, *DECLARATIONS, "sim")
            for variable in _declared(part)
            if isinstance(variable, Sym)
        }
        running = self.bound | {
            index for variable in self.declared for index in variable.sub if _is_index_letter(index)
        }
        self.subscripted = [part for part in parts if isinstance(part, Sym) and part.sub]
        self.sequences = {
            letter.name for letter in self.subscripted if letter not in self.bound and _has_index(letter, running)
        }
        arities = {(letter.name, len(letter.sub)) for letter in self.subscripted if letter.name in self.sequences}
        for letter in self.bound:
            if isinstance(letter, Sym) and letter.sub and letter.name in self.sequences:
                raise GiveUp(f"{latex(letter)} is both a variable of its own and an element of a sequence")
        self.confusable = len(arities) > len(self.sequences)

    def resolved(self, term: Term) -> Term:
        return rebuilt(term, self._resolve)

    def _resolve(self, term: Term) -> Term:
        match term:
            case Sym(letter, (_, *_) as indices) if letter in self.sequences and term not in self.bound:
                return op("call", Sym(letter + "_"), *map(self.resolved, indices))
            case Sym(_, (_, *_)):
                return Sym(latex(term))
            case Op("call", (Op("call", (Sym(letter), *indices)), *arguments)):
                return op("call", Sym(f"{letter}{len(indices)}"), *indices, *arguments)
            case Op("phrase", (Op("call", (text, *indices)), *letters)):
                return op("call", text, *indices, *letters)
            case Op("call", (Sym(r"\mathrm{array}"), *_)):
                raise GiveUp("the entries of a list or a matrix are not computed with")
            case Op("phrase", (Sym(text), *letters)):
                return op("call", Sym(f"[{text}]"), *letters)
        return basic(term)

    def family(self, variable: Term) -> set[Term]:
        """If X is random then so are X_1 and X_i."""
        members = [letter for letter in self.subscripted if Sym(letter.name) == variable]
        return {variable, *(name(self._resolve(letter)) for letter in members)}


def _is_index_letter(term: Term) -> bool:
    return isinstance(term, Sym) and term.name in "ijklt" and not term.sub


def _has_index(letter: Sym, running: set[Term]) -> bool:
    inside = [part for index in letter.sub for part in walk(index)]
    return any(
        part in running or is_op(part, "add") or (isinstance(part, Sym) and _has_index(part, running))
        for part in inside
    )


def _declared(declaration: Op) -> tuple[Term, ...]:
    if declaration.head != "sim":
        return declaration.args
    left = declaration.args[0]
    return left.args if is_op(left, "tuple") else (left,)


def _support(declaration: Op) -> list[Term]:
    """Counts are whole numbers that add up to no more than the number of trials."""
    if declaration.head != "sim":
        return []
    counts, law = _declared(declaration), declaration.args[1]
    named = all(isinstance(count, Sym) or is_op(count, "call") for count in counts)
    distinct = len({name(count) for count in counts}) == len(counts) and len({row(count) for count in counts}) == 1
    if not is_op(law, "Multinomial") or len(law.args) != len(counts) + 1 or not named or not distinct:
        raise GiveUp("this law is not known")
    if set(symbols(law)) & set(symbols(*counts)) or not all(map(_is_index_letter, row(counts[0]))):
        raise GiveUp("a law must be the same in every row")
    bounds = [fact for count in counts for fact in (is_integer(count), op(">=", count, ZERO))]
    return [op("defined", law), *bounds, op("<=", add(*counts), law.args[0])]


def _model(declarations: Iterable[Term], names: _Names) -> Model:
    model = Model()
    for declaration in (d for d in declarations if is_op(d, *DECLARATIONS, "sim", "convergent")):
        variables = _declared(declaration)
        group = frozenset(map(name, variables))
        model = model._replace(random=model.random.union(*map(names.family, group)))
        rows = {row(variable) for variable in variables}
        in_rows = len(rows) == 1 and all(len(found) == 1 and _is_index_letter(found[0]) for found in rows)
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
        if declaration.head == "sim" and is_op(law := declaration.args[1], "Multinomial"):
            model = model._replace(laws=(*model.laws, Law(tuple(map(name, variables)), law.args[0], law.args[1:])))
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


def _index_letters(claim: Term, facts: list[Term], declarations: list[Op]) -> tuple[set[Term], bool]:
    """The letters that hypotheses use for "every index", and whether one more has a range of its own."""
    parts = [part for term in (claim, *facts) for part in walk(term)]
    running = {part.args[1] for part in parts if is_op(part, *BINDERS)}
    running |= {index for d in declarations for variable in _declared(d) for index in row(variable)}
    indices, ranged = set(), False
    for letter in running:
        mentioning = [fact for fact in facts if letter in symbols(fact)]
        as_index = [any(is_op(part, "call") and letter in part.args[1:] for part in walk(fact)) for fact in mentioning]
        if all(as_index):
            indices.add(letter)
        ranged |= any(as_index) and not all(as_index)
    return indices, ranged


class _Definitions:
    """Hypotheses such as q = 1 - p or D_i = A_i - B_i are substituted, also under sums and derivatives."""

    def __init__(self, claim: Term, facts: list[Term], declarations: list[Op], indices: set[Term]) -> None:
        self.values: dict[Term, Term] = {}
        self.facts = list(facts)
        parts = [part for term in (claim, *facts) for part in walk(term)]
        fixed = {part.args[1] for part in parts if is_op(part, "diff")}
        fixed |= {name(variable) for declaration in declarations for variable in _declared(declaration)}
        for position in range(len(facts)):
            fact = self.facts[position]
            if not is_op(fact, "="):
                continue
            letter, value = fact.args
            is_sequence = is_op(letter, "call") and len(set(row(letter)) & indices) == len(row(letter)) > 0
            is_lone_call = is_op(letter, "call") and all(
                p == letter for p in parts if is_op(p, "call") and name(p) == name(letter)
            )
            if (isinstance(letter, Sym) or is_sequence or is_lone_call) and name(letter) not in {*fixed, *walk(value)}:
                self.values = {old: _replaced(new, letter, value) for old, new in self.values.items()} | {letter: value}
                self.facts = [_replaced(other, letter, value) for other in self.facts]
                self.facts[position] = op("defined", value)

    def applied(self, term: Term) -> Term:
        for letter, value in self.values.items():
            term = _replaced(term, letter, value)
        return term


def _replaced(term: Term, letter: Term, value: Term) -> Term:
    def element(part: Term) -> Term:
        if is_op(part, "call") and part.args[0] == name(letter) and len(row(part)) == len(row(letter)):
            return substitute(canonical(value), dict(zip(row(letter), row(part), strict=True)))
        return part

    found = substitute(term, {letter: value}) if isinstance(letter, Sym) else rebuilt(term, element)
    seconds_left()
    if any(count > MAX_NODES for count, _ in enumerate(walk(found))):
        raise GiveUp("the formula is too large once its definitions are put in")
    return found


def canonical(term: Term) -> Term:
    """Name each bound variable after its binder's height. No free variable has such a name, so none is captured."""
    return rebuilt(term, lambda part: bind(part.head, *part.args) if is_op(part, *BINDERS) else part)


def bind(head: str, body: Term, variable: Term, *ends: Term) -> Op:
    inner = [part.args[1] for part in walk(body) if is_op(part, *BINDERS)]
    heights = [int(letter.name[1:]) for letter in inner if isinstance(letter, Sym) and letter.name[0] == "#"]
    renamed = Sym(f"#{max(heights, default=0) + 1}")
    return op(head, substitute(body, {variable: renamed}), renamed, *ends)


def _finished(term: Term, model: Model, facts: list[Term]) -> Term:
    def finish(part: Term) -> Term:
        if not isinstance(part, Op):
            return part
        if part.head == "diff":
            body, variable = part.args
            _refuse_hidden_dependence(body, variable, facts, model)
            return derivative(canonical(body), variable)
        if part.head in ("E", "Cov"):
            return _with_existence(part, model)
        if part.head in BINDERS and part.head not in ("for_integers", "for_reals"):
            body, variable, *ends = part.args
            if is_op(size := ends[-1], "call") and size.args[0] == Sym(r"\#"):
                # The sum runs over the members of an unknown set, not over 1, 2, ...
                return op(
                    part.head, substitute(body, {variable: op("call", Sym(r"\in"), size, variable)}), variable, *ends
                )
        return part

    return canonical(rebuilt(term, finish))


def _refuse_hidden_dependence(body: Term, variable: Term, facts: list[Term], model: Model) -> None:
    """Under p + q = 1, it is not clear whether d/dp holds q fixed."""
    if isinstance(body, Sym) and body != variable:
        raise GiveUp(f"{latex(body)} is differentiated, but not defined")
    others = set(symbols(body)) - {variable}
    for fact in facts:
        if is_op(fact, "=") and variable in symbols(fact) and others & set(symbols(fact)):
            if fact.args[0] != variable or variable not in symbols(body):
                raise GiveUp("a hypothesis ties the variable of a derivative to another letter")
    if variable in model.random:
        raise GiveUp("the variable of a derivative is random")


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


def _unstated_ranges(claim: Term, model: Model) -> list[Term]:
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
