"""How this note's formulas are to be read: which letters are functions, matrices or mere variables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..latex import LatexError, Notation, spelling
from ..latex.names import starts_name
from ..latex.opaque import is_unknown
from ..latex.parser import Parser
from ..latex.tokens import Token, source
from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import heads, op, symbols, walk
from .directives import notation_under
from .note import Link, Note
from .words import single_letters, with_words

_USUAL_FUNCTIONS = re.compile(r"[fghFP]'*|\\(?:mathrm|text|mathcal|mathbb)\{.*|\\(?:phi|varphi|psi|ell|zeta)")
_MATRIX_WORDS = re.compile(r"\b(?:matrix|matrices|vectors?|operators?|quaternions?|tensors?)\b", re.IGNORECASE)
_TRANSPOSED = re.compile(r"\\top|\\mathbf|[a-zA-Z}]\^(?:T|\{T\}) ?(?:[a-zA-Z]|\\[A-Z])|[A-Z]'[A-Z]")
_GROUP_WORDS = re.compile(
    r"\b(?:dihedral|abelian|subgroups? of|symmetric group|group (?:element|operation|law|theory)|"
    r"permutations?|quaternions?|monoid|commutator|noncommutative)\b",
    re.IGNORECASE,
)
_COMPLEX_WORDS = re.compile(r"\bcomplex (?:\$|num|conj|plane|val)|\\mathbb\s*\{?C\b")
_BEFORE_AN_OPERAND = frozenset({"", "(", "[", ",", *spelling.OPERATORS})
_AFTER_AN_OPERAND = frozenset({"", ")", "]", ",", *spelling.OPERATORS})


class Reading(NamedTuple):
    statement: Op
    assumed: tuple[str, ...] = ()
    """How it departs from the default reading."""


class Side(NamedTuple):
    term: Term
    ambiguities: frozenset[str]
    applied: dict[Sym, Term]


class Reader:
    def __init__(self, note: Note) -> None:
        self.note = note
        self.sides = [side for formula in note.formulas for chain in formula.chains for side in chain.sides]
        alone = {side[0].text for side in self.sides if len(side) == 1}
        famous = {
            link.sides[0][0].text
            for link in note.links
            if len(link.sides[0]) == 1 and re.search(r"3\.14|2\.7[12]|\\lim|\\sum", link.text)
        }
        self.has_matrices = bool(_MATRIX_WORDS.search(note.text))
        transposes = self.has_matrices or bool(_TRANSPOSED.search(note.text))
        variables, undefined = frozenset(alone - famous) & {"e", r"\pi"}, frozenset(_undefined_quantities(self.sides))
        self.notation = Notation(variables, undefined=undefined, informal=True, transposes=transposes)
        self.single_letters = single_letters(self.sides)
        self._parsed: dict[tuple[int, Notation], Side | LatexError] = {}
        self._readings: dict[Link, Reading | LatexError] = {}
        self._notations: dict[Link, Notation] = {}
        self.functions: set[Sym] = set()
        self.known_matrices: set[Term] = set()
        self.scalars: set[Term] = set()
        self.has_complex_numbers = bool(_COMPLEX_WORDS.search(note.text))
        self.has_groups = bool(_GROUP_WORDS.search(note.text))

    def survey(self) -> Iterator[None]:
        """See how each letter is used anywhere in the note."""
        for count, tokens in enumerate(self.sides):
            if count % 500 == 0:
                yield
            side = self.parse(tokens, self.notation)
            if isinstance(side, Side):
                self.functions |= {
                    name for name, inside in side.applied.items() if isinstance(inside, Sym) and inside != name
                }
                for part in walk(side.term):
                    self._note_use(part)

        for formula in self.note.formulas if self.has_matrices else ():
            sentence = formula.before[-70:].rpartition(". ")[2] + " " + formula.after[:50].partition(". ")[0]
            if formula.segment.kind == "inline" and formula.chains and _MATRIX_WORDS.search(sentence):
                sides = (self.parse(chain.sides[0], self.notation) for chain in formula.chains)
                self.known_matrices.update(s.term for s in sides if isinstance(s, Side) and isinstance(s.term, Sym))

    def _note_use(self, part: Term) -> None:
        match part:
            case Op("call", (Sym() as name, *_)):
                self.functions.add(name)
            case Op("transpose", (inside,)):
                self.known_matrices.update(symbols(inside))
                self.has_matrices = True
            case Op("pow", (Sym() as base, Num())) if not _is_capital(base):
                self.scalars.add(base)
            case Op("div" | "pow" | "sum" | "prod", (_, *rest)) if not heads(*rest) & {"transpose", "abs"}:
                self.scalars.update(symbols(*rest))

    def parse(self, tokens: list[Token], notation: Notation) -> Side | LatexError:
        key = (id(tokens), notation)
        if key not in self._parsed:
            parser = Parser(with_words(tokens[:-1] if _trails_off(tokens) else tokens, self.single_letters), notation)
            try:
                term = parser.whole_or_opaque(is_side=True)
                self._parsed[key] = Side(term, frozenset(parser.ambiguities), parser.applied)
            except LatexError as error:
                self._parsed[key] = error.with_traceback(None)
        return self._parsed[key]

    def notation_of(self, sides: Sequence[list[Token]]) -> Notation:
        """A letter before a bracket is a function, unless the chain also uses it as a quantity."""
        notation = self.notation
        if any(token.text == r"\int" for tokens in sides for token in tokens):
            pairs = (pair for tokens in sides for pair in pairwise(tokens))
            letters = (Sym(letter.text) for d, letter in pairs if d.text == "d" and starts_name(letter.text))
            notation = replace(notation, differentials=tuple(dict.fromkeys(letters)))
        parsed = [side for tokens in sides if isinstance(side := self.parse(tokens, notation), Side)]
        applied = {name for side in parsed for name in side.applied}
        if not applied:
            return notation
        as_functions = replace(notation, functions=frozenset(applied))
        bare = set(
            symbols(*(side.term for tokens in sides if isinstance(side := self.parse(tokens, as_functions), Side)))
        )
        clear = {
            name
            for side in parsed
            for name, inside in side.applied.items()
            if isinstance(inside, Sym) and inside != name
        }
        functions = {name for name in applied if name in clear or (name not in bare and self._may_be_function(name))}
        return replace(notation, functions=frozenset(functions))

    def _may_be_function(self, name: Sym) -> bool:
        return name in self.functions or bool(_USUAL_FUNCTIONS.fullmatch(name.name)) or name not in self.quantities

    @cached_property
    def quantities(self) -> set[Term]:
        """The letters that stand somewhere in a formula with no bracket after them."""
        found: set[Term] = set()
        for tokens in self.sides:
            if isinstance(side := self.parse(tokens, self.notation), Side):
                found.update(letter for letter in symbols(side.term) if letter not in side.applied)
        return found

    def reading(self, link: Link) -> Reading | LatexError:
        if link not in self._readings:
            self._readings[link] = self._read(link, self._notation_at(link))
        return self._readings[link]

    def statement(self, link: Link) -> Op | None:
        reading = self.reading(link)
        return reading.statement if isinstance(reading, Reading) else None

    def with_events(self, link: Link) -> Op | None:
        """The link with each P(…) round a relation read as a probability, and not as an unknown function."""
        reading = self._read(link, replace(self._notation_at(link), moments=True))
        return reading.statement if isinstance(reading, Reading) and not reading.assumed else None

    def ambiguities(self, link: Link) -> set[str]:
        """The second meanings that would make a difference to the link."""
        notation = self._notation_at(link)
        sides = (self.parse(tokens, notation) for tokens in link.sides)
        return {choice for side in sides if isinstance(side, Side) for choice in side.ambiguities}

    def _notation_at(self, link: Link) -> Notation:
        if link not in self._notations:
            notation = self.notation_of(link.chain.sides[max(link.index - 3, 0) : link.index + 5])
            self._notations[link] = replace(notation, moments=notation_under(link.formula.hypotheses).moments)
        return self._notations[link]

    def _read(self, link: Link, notation: Notation, *assumed: str) -> Reading | LatexError:
        terms = []
        for tokens in link.sides:
            side = self.parse(tokens, notation) if tokens else LatexError("a side of this relation is missing")
            if isinstance(side, LatexError):
                return side
            terms.append(side.term)
        if any(map(_trails_off, link.sides)):
            if link.relation not in ("=", "approx"):
                return LatexError("the digits that the dots stand for are not known")
            assumed = (*assumed, _as_latex("the digits after those shown are left out"))
        return Reading(op(link.relation, *terms), assumed)

    def readings(self, link: Link) -> list[Reading]:
        """The default reading, then every other that a reasonable author might have meant."""
        default = self._notation_at(link)
        others = [(replace(default, choices=frozenset({choice})), choice) for choice in sorted(self.ambiguities(link))]
        applied = [
            name
            for tokens in link.sides
            if isinstance(side := self.parse(tokens, self.notation), Side)
            for name in side.applied
        ]
        for name in list(dict.fromkeys(applied))[:4]:
            role = "a factor" if name in default.functions else "a function"
            others.append(
                (replace(default, functions=default.functions ^ {name}), rf"{latex(name)} \text{{ is {role}}}")
            )
        if len(default.functions) > 1:
            others.append((replace(default, functions=frozenset()), "letters before brackets are factors"))
        if default.variables:
            others.append((replace(default, variables=frozenset()), "e and π are the constants"))
        found = [self.reading(link), *(self._read(link, notation, _as_latex(meaning)) for notation, meaning in others)]
        distinct: dict[Term, Reading] = {}
        for reading in found:
            if isinstance(reading, Reading):
                distinct.setdefault(reading.statement, reading)
        return list(distinct.values())

    def matrices(self, statement: Term) -> list[Sym]:
        """The letters of a statement that might not commute."""
        letters = symbols(statement)
        if self.has_groups:
            return [letter for letter in letters if letter not in self.scalars]
        known = {letter.name for letter in self.known_matrices if isinstance(letter, Sym)}
        sure = [letter for letter in letters if letter.name.startswith((r"\mathbf", r"\vec"))]
        sure += [letter for letter in letters if letter.name in known and letter not in self.scalars]
        capitals = [letter for letter in letters if _is_capital(letter) and letter not in self.scalars]
        if not (sure or "transpose" in heads(statement) or (self.has_matrices and len(capitals) > 1)):
            return []
        return [letter for letter in letters if letter in sure or letter not in self.scalars]


def _undefined_quantities(sides: list[list[Token]]) -> Iterator[str]:
    """A macro that is somewhere a whole operand of arithmetic is no operator and no relation, and takes no argument."""
    for side in sides:
        for position, token in enumerate(side):
            if len(side) > 1 and is_unknown(token.text):
                before, after = source(side[position - 1 : position]), source(side[position + 1 : position + 2])
                if before in _BEFORE_AN_OPERAND and after in _AFTER_AN_OPERAND:
                    yield token.text


def _trails_off(tokens: list[Token]) -> bool:
    """Whether a side ends as 0.66… does."""
    return bool(tokens) and tokens[-1].text == r"\dots" and bool(re.search(r"\.\d+$", source(tokens[-60:-1])))


def _as_latex(meaning: str) -> str:
    return meaning if "\\" in meaning else rf"\text{{{meaning}}}"


def _is_capital(letter: Sym) -> bool:
    core = re.sub(r"\\(?:hat|bar|tilde)\{|[\\}']", "", letter.name)
    return core[:1].isupper() and (len(core) == 1 or "\\" + core in spelling.GREEK)
