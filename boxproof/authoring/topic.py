"""A topic: one file of premises, results and prose."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..latex import LatexError, Notation, read, read_list
from ..terms import Op, Sym, Term, latex
from ..terms.tree import is_op, is_statement, op, walk
from .place import TopicError, caller
from .premises import Kind, Premise, names
from .result import Body, Result

Given = str | Op | Sequence[str | Op]


class Prose(NamedTuple):
    """Markdown that stands between results in the notes."""

    text: str


class Figure(NamedTuple):
    """A figure for the notes. An entry point in `boxproof.figures` with this name computes it."""

    name: str
    caption: str


class Topic:
    """Results that share hypotheses. The module's docstring is the title and the opening prose."""

    def __init__(self, *hypotheses: str, real: str = "") -> None:
        """`real` lists letters that no hypothesis mentions. Listing e or \\pi makes it a variable."""
        self.place = caller()
        self.name = Path(self.place.file).stem
        frame = inspect.currentframe()
        doc = inspect.cleandoc((frame and frame.f_back and frame.f_back.f_globals.get("__doc__")) or self.name)
        self.title, _, self.prose = (part.strip() for part in doc.partition("\n"))
        self.entries: list[Premise | Result | Prose | Figure] = []
        self.notation = Notation(variables=frozenset({"e", r"\pi"}))
        self.reals = names(*self.read_list(real)) if real else set()
        self.notation = replace(self.notation, variables=frozenset(latex(letter) for letter in self.reals))
        for hypothesis in hypotheses:
            self.assume(hypothesis)

    @property
    def premises(self) -> list[Premise]:
        return [entry for entry in self.entries if isinstance(entry, Premise)]

    @property
    def results(self) -> list[Result]:
        return [entry for entry in self.entries if isinstance(entry, Result)]

    def __getitem__(self, name: str) -> Result:
        return {result.short_name: result for result in self.results}[name]

    # Premises

    def assume(self, hypotheses: str, prose: str = "") -> None:
        """Hypotheses, separated by commas, for every result that uses their letters."""
        for statement in self.statements(hypotheses):
            self._add(statement, "model" if is_op(statement, "sim") else "hypothesis", prose)
            prose = ""

    def define(self, equation: str, prose: str = "") -> Term:
        """Name a quantity. Returns the right side."""
        return self._equation(equation, "definition", prose)

    def convention(self, equation: str, prose: str = "") -> Term:
        """A definition that is one of several in use."""
        return self._equation(equation, "convention", prose)

    def approximation(self, equation: str, prose: str = "") -> Term:
        """An equation that is adopted because it is nearly true. What follows from it is exact algebra."""
        return self._equation(equation, "approximation", prose)

    def counts(self, trials: str, prose: str = "", **chances: str) -> None:
        """Counts of distinct outcomes in independent trials, each with its chance: counts("n", b="p_b")."""
        letters = [self.read(count) for count in chances]
        law = op("Multinomial" if len(letters) > 1 else "Binomial", *map(self.read, (trials, *chances.values())))
        self._add(op("sim", op("tuple", *letters) if len(letters) > 1 else letters[0], law), "model", prose)

    def random(self, letters: str, prose: str = "") -> None:
        """Random variables with finite moments, which may depend on each other in any way."""
        self._add(op("random", *self.read_list(letters)), "model", prose)

    def independent(self, letters: str, prose: str = "") -> None:
        """Mutually independent random variables. `R_j` means that R_1, R_2, ... are."""
        self._add(self.independence(letters), "model", prose)

    def independence(self, letters: str) -> Op:
        """The same as a hypothesis, for the `given` of one result."""
        return op("independent", *self.read_list(letters))

    def iid(self, row: str, prose: str = "") -> None:
        """Rows such as `A_i, B_i` are independent and have one joint law. Within a row, anything goes."""
        self._add(op("iid", *self.read_list(row)), "model", prose)

    def exchangeable(self, row: str, prose: str = "") -> None:
        """The joint law of the rows does not depend on their order."""
        self._add(op("exchangeable", *self.read_list(row)), "model", prose)

    # Results and prose

    def result(self, statement: str, given: Given = ()) -> Callable[[Body], Result]:
        """State a result. The decorated function derives it, and its docstring explains it."""
        return self._stated(statement, given, is_example=False)

    def example(self, statement: str, given: Given = ()) -> Callable[[Body], Result]:
        """A result that is shown as a worked example."""
        return self._stated(statement, given, is_example=True)

    def text(self, markdown: str) -> None:
        self.entries.append(Prose(inspect.cleandoc(markdown)))

    def figure(self, name: str, caption: str) -> None:
        self.entries.append(Figure(name, inspect.cleandoc(caption)))

    # Reading

    def read(self, text: str | Term) -> Term:
        if not isinstance(text, str):
            return text
        try:
            return read(text, self.notation)
        except LatexError as error:
            raise _unreadable(text, error) from None

    def read_list(self, text: str) -> list[Term]:
        try:
            return read_list(text, self.notation)
        except LatexError as error:
            raise _unreadable(text, error) from None

    def statements(self, texts: Given) -> list[Term]:
        listed = [texts] if isinstance(texts, str | Op) else texts
        found = [term for text in listed for term in (self.read_list(text) if isinstance(text, str) else [text])]
        for term in found:
            if not is_statement(term):
                raise TopicError(f"{caller()}: {latex(term)} is a quantity, where a relation is needed")
        return found

    def _add(self, statement: Term, kind: Kind, prose: str) -> None:
        self.entries.append(Premise(statement, kind, inspect.cleandoc(prose), caller()))
        if any(premise.kind == "model" for premise in self.premises):
            self.notation = self.notation.with_moments({latex(letter) for letter in self.declared()})

    def _equation(self, text: str, kind: Kind, prose: str) -> Term:
        equation = self.read(text)
        is_named = is_op(equation, "=") and (isinstance(equation.args[0], Sym) or is_op(equation.args[0], "call"))
        if not is_op(equation, "=") or not is_named or equation.args[0] in walk(equation.args[1]):
            raise TopicError(f"{caller()}: a {kind} must be `name = formula`; for another relation, use assume")
        self._add(equation, kind, prose)
        return equation.args[1]

    def _stated(self, text: str, given: Given, is_example: bool) -> Callable[[Body], Result]:
        place, statement, hypotheses = caller(), self.read(text), self.statements(given)
        if not is_statement(statement):
            raise TopicError(f"{place}: a result must state a relation")
        known = self.declared() | names(*hypotheses)
        named = statement.args[0] if statement.head == "=" else None
        is_new = isinstance(named, Sym) and not names(named) & known

        def register(body: Body) -> Result:
            result = Result(self, body, statement, tuple(hypotheses), named if is_new else None, is_example, place)
            if any(other.name == result.name for other in self.results):
                raise TopicError(f"{place}: there are two results called {result.name}")
            self.entries.append(result)
            return result

        return register

    def declared(self) -> set[Term]:
        """Every letter that a premise mentions, that is listed as real, or that a result defines."""
        defined = (result.defines for result in self.results if result.defines)
        return self.reals | names(*(premise.statement for premise in self.premises), *defined)


def _unreadable(text: str, error: LatexError) -> TopicError:
    return TopicError(f"{caller()}: cannot read the LaTeX: {error}\n    {text}\n    {' ' * error.offset}^")
