"""The grammar of formulas, from the loosest binding (implication) to the tightest (powers)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import add, conjunction, heads, is_larger, is_op, is_opaque, is_statement, mul, op, power
from . import calculus, forms, names, opaque, series, spelling
from .cursor import Cursor, nesting, split
from .functions import DEGREE
from .notation import DEGREE_IS_A_UNIT, MIXED_NUMBERS, SLASH_TAKES_ONE_FACTOR, Notation
from .tidying import tokenize
from .tokens import LatexError, Macro, Token, Uncomputed, source

MAX_DEPTH = 40
MAX_NODES = 5_000

_SIGNS = {"-": "neg", r"\pm": "pm", r"\mp": "mp"}
_TIMES = {r"\cdot": "cdot", r"\times": "times", "*": "cdot"}
_TRANSPOSES = (r"\top", r"\mathrm{T}")
_LOGIC = ((r"\lor", "or"), (r"\land", "and"))
_ENDS_A_PRODUCT = frozenset({
    "", ",", ";", ":", "&", ".", r"\\", r"\mid", r"\quad", r"\land", r"\lor", r"\choose", r"\over", *_TIMES,
    *spelling.OPERATORS, *spelling.CLOSERS, *spelling.RELATION_SIGNS, *spelling.OTHER_RELATIONS, *spelling.IMPLICATIONS,
})  # fmt: skip
_IN_SETS_AND_LISTS = frozenset({",", ";", ":", r"\mid", *spelling.OTHER_RELATIONS})
_DEFAULT = Notation()


def read(text: str, notation: Notation = _DEFAULT) -> Term:
    """One quantity or statement."""
    return Parser(without_layout(tokenize(text)), notation).whole()


def read_list(text: str, notation: Notation = _DEFAULT, macros: Mapping[str, Macro] | None = None) -> list[Term]:
    """Formulas separated by commas. `a, b > 0` stands for `a > 0, b > 0`."""
    pieces = split(_with_digit_groups(without_layout(tokenize(text, macros))), ",", ";")
    terms = [Parser(without_layout(piece), notation).whole() for piece in pieces]
    for position in reversed(range(len(terms) - 1)):
        term, following = terms[position], terms[position + 1]
        if isinstance(term, Sym) and is_op(following, *spelling.RELATION_SIGNS.values()):
            terms[position] = op(following.head, term, following.args[1])
    return terms


def _with_digit_groups(tokens: list[Token]) -> list[Token]:
    """Mark the comma of n < 1,000 as part of its number. In brackets, as in [1,100], a comma parts two numbers."""
    cursor, depth = Cursor(tokens), 0
    for position, token in enumerate(tokens):
        cursor.position, depth = position, depth + nesting(token.text)
        if not depth and token.text == "," and cursor.peek(-1).isdigit() and cursor.at_digit_group(True, 1):
            tokens[position] = token._replace(text="{,}")
    return tokens


def without_layout(tokens: Sequence[Token]) -> list[Token]:
    """Drop closing punctuation, and wide spaces that stand beside a sign."""
    kept = list(tokens)
    while kept and kept[-1].text in (".", ",", ";", r"\quad"):
        kept.pop()
    texts = ["", *(token.text for token in kept), ""]
    beside_a_sign = [
        before in _ENDS_A_PRODUCT or after in _ENDS_A_PRODUCT for before, after in zip(texts, texts[2:], strict=False)
    ]
    return [token for token, idle in zip(kept, beside_a_sign, strict=True) if not (idle and token.text == r"\quad")]


class Parser(Cursor):
    def __init__(self, tokens: Sequence[Token], notation: Notation, outer: Parser | None = None) -> None:
        super().__init__(tokens)
        self.notation = notation
        self.depth: int = outer.depth + 1 if outer else 0
        self.ambiguities: set[str] = outer.ambiguities if outer else set()
        """The second meanings that would have made a difference."""
        self.applied: dict[Sym, Term] = outer.applied if outer else {}
        """Each letter that was read as a factor before a bracket, with that bracket's content."""
        self.parts: dict[tuple[Token, ...], Term | LatexError] = outer.parts if outer else {}
        """A bracket may be tried in two ways. Remembering it keeps nested ones from costing 2^depth."""
        self.open_bars = 0
        self.open_integrals = 0

    def part(self, tokens: Sequence[Token]) -> Term:
        """Read a quantity from some of the tokens, such as the inside of a bracket."""
        if not tokens:
            self.fail("a bracket or an argument is empty")
        return self.quantity(self.formula(tokens))

    def exact(self, tokens: Sequence[Token]) -> Term:
        """A part that is not opaque as a whole."""
        if is_opaque(term := self.part(tokens)):
            self.decline(f"{source(tokens)} is not understood")
        return term

    def formula(self, tokens: Sequence[Token]) -> Term:
        key = tuple(tokens)
        if key not in self.parts:
            try:
                self.parts[key] = self.inner(tokens).whole_or_opaque()
            except LatexError as error:
                self.parts[key] = error
        found = self.parts[key]
        if isinstance(found, LatexError):
            raise found
        return found

    def inner(self, tokens: Sequence[Token]) -> Parser:
        return Parser(tokens, self.notation, self)

    def quantity(self, term: Term) -> Term:
        if is_statement(term):
            self.decline("a relation stands where a quantity should")
        return term

    def chooses(self, meaning: str) -> bool:
        self.ambiguities.add(meaning)
        return meaning in self.notation.choices

    def whole_or_opaque(self, is_side: bool = False) -> Term:
        if not self.notation.informal:
            return self.whole()
        tokens = self.tokens
        try:
            self.tokens = calculus.with_bar_as_brackets(tokens, self.notation.differentials)
            return self.quantity(self.whole()) if is_side else self.whole()
        except Uncomputed:
            if unknown := opaque.unknown_in(tokens, self.notation):
                raise LatexError(forms.complaint(unknown.text), unknown.start) from None
            if not opaque.may_be_quantity(tokens, self.notation):
                raise
            return opaque.opaque(tokens)

    def whole(self) -> Term:
        term = self.logic()
        if self.peek() in spelling.IMPLICATIONS:
            term = self.connected(spelling.IMPLICATIONS[self.take()], [term, self.logic()])
        if self.peek() in (r"\choose", r"\over"):
            term = op("binom" if self.take() == r"\choose" else "div", self.quantity(term), self.quantity(self.sum()))
        if self.peek():
            self.fail(f"unexpected {self.peek()}", Uncomputed if self.peek() in _IN_SETS_AND_LISTS else LatexError)
        return term

    def logic(self, level: int = 0) -> Term:
        if level == len(_LOGIC):
            return self.connected("not", [self.chain()]) if self.skip(r"\neg") else self.chain()
        sign, head = _LOGIC[level]
        parts = [self.logic(level + 1)]
        while self.skip(sign):
            parts.append(self.logic(level + 1))
        return self.connected(head, parts) if len(parts) > 1 else parts[0]

    def connected(self, head: str, parts: list[Term]) -> Term:
        if not all(map(is_statement, parts)):
            self.decline(f'"{head}" needs relations, not quantities')
        return op(head, *parts)

    def chain(self) -> Term:
        left = self.sum()
        if self.skip(r"\mid"):
            left = op("given", left, self.sum())
        links: list[Term] = []
        while self.peek() in spelling.RELATION_SIGNS:
            head = spelling.RELATION_SIGNS[self.take()]
            right = self.sum()
            links.append(op(head, self.quantity(left), self.quantity(right)))
            left = right
        return conjunction(links) if links else left

    def sum(self) -> Term:
        terms = [self.signed()]
        while self.peek() == "+" or self.peek() in _SIGNS:
            if self.notation.informal and self.skip("+", r"\dots", "+"):
                terms = series.continued(self, "sum", terms, self.product())
            else:
                terms.append(self.signed())
        return add(*map(self.quantity, terms)) if len(terms) > 1 else terms[0]

    def signed(self, tight: bool = False) -> Term:
        signs: list[str] = []
        while self.peek() == "+" or self.peek() in _SIGNS:
            if signs and self.gap() == "thin":
                self.fail("a blank stands between two signs")
            signs.append(self.take())
        self.limit(len(signs))
        term = self.juxtaposed() if tight else self.product()
        for sign in reversed(signs):
            term = term if sign == "+" else op(_SIGNS[sign], self.quantity(term))
        return term

    def product(self) -> Term:
        factors, style, slashes = [self.juxtaposed()], "", 0
        while self.peek() in _TIMES or self.peek() == "/":
            sign = self.take()
            if sign in _TIMES and self.notation.informal and self.skip(r"\dots", sign):
                factors = series.continued(self, "prod", factors, self.juxtaposed())
            elif sign in _TIMES:
                style = _TIMES[sign]
                factors.append(self.signed(tight=True))
                if names.is_vector(factors[-1]) and any(map(names.is_vector, factors[:-1])):
                    self.decline(f"{sign} between vectors is not understood")
            else:
                slashes += 1
                self.limit(slashes)
                factors, style = self.divided(self.multiplied(factors, style)), "cdot"
        return self.multiplied(factors, style)

    def divided(self, top: Term) -> list[Term]:
        if self.notation.informal and self.at_differential() and latex(top).lstrip("(").startswith("d"):
            self.decline("a derivative with a slash is not understood")
        bottom = self.signed(tight=True) if self.peek() in _SIGNS else self.factor()
        rest = self.factors()
        if rest and not self.notation.informal:
            self.fail("a/bc has two meanings: add brackets")
        if rest and not self.chooses(SLASH_TAKES_ONE_FACTOR):
            bottom, rest = mul(bottom, *rest), []
        return [Op("div", (self.quantity(top), self.quantity(bottom)), "slash"), *rest]

    def multiplied(self, factors: list[Term], style: str = "") -> Term:
        return Op("mul", tuple(map(self.quantity, factors)), style) if len(factors) > 1 else factors[0]

    def juxtaposed(self) -> Term:
        factors = [self.factor(), *self.factors()]
        match factors:
            case [Num(_, 0), Op("div", (Num(top, 0), Num(bottom, 0)), ""), *rest] if top < bottom:
                if all(names.is_unit(factor) for factor in rest) and self.chooses(MIXED_NUMBERS):
                    return mul(add(*factors[:2]), *rest)
            case [Num(_, 0) as whole, Op("percent", (Op("div", (Num(), Num()), "") as part,))]:
                if self.chooses(MIXED_NUMBERS):
                    return op("percent", add(whole, part))
        return self.multiplied(factors)

    def factors(self) -> list[Term]:
        found = []
        while self.at_factor():
            found.append(self.factor())
        return found

    def at_factor(self) -> bool:
        text = self.peek()
        if text in _ENDS_A_PRODUCT or (text == "|" and self.open_bars):
            return False
        return not (self.open_integrals and self.at_differential())

    def at_differential(self) -> bool:
        """In d dx, the first d is a factor."""
        is_factor = self.peek(1) == "d" and names.starts_name(self.peek(2))
        return self.peek() == "d" and names.starts_name(self.peek(1)) and not is_factor

    def factor(self) -> Term:
        self.depth += 1
        self.limit(0)
        term = self.postfixed(forms.primary(self))
        self.depth -= 1
        return term

    def postfixed(self, term: Term) -> Term:
        for count in range(MAX_DEPTH):
            if self.peek() not in ("^", "!", r"\%", "%", "'"):
                break
            sign, term = self.take(), self.quantity(term)
            if sign == "^":
                term = self.raised(term, self.group())
            elif sign == "'" and self.may_be_matrix(term):
                term = op("transpose", term)
            elif sign == "'" or self.peek() == sign or (count and is_op(term, "percent")) or self.is_remainder():
                self.decline(f"this use of {sign} is not understood")
            else:
                term = op("factorial" if sign == "!" else "percent", term)
        return term

    def may_be_matrix(self, term: Term) -> bool:
        """Not so 2, e, x², sin x or 1 + r."""
        if is_op(term, "add") and any(isinstance(part, Num) for part in term.args):
            return False
        is_square = is_op(term, "pow") and isinstance(term.args[1], Num)
        is_scalar = isinstance(term, Num) or is_square or heads(term) & {"e", "exp", "log", "sin", "cos", "tan"}
        return self.notation.transposes and not is_scalar

    def is_remainder(self) -> bool:
        """Whether the % that was just passed stands between two quantities, as in 10 % 3."""
        return self.peek(-1).endswith("%") and self.at_factor() and not names.is_word(self.peek())

    def raised(self, base: Term, exponent: Sequence[Token]) -> Term:
        if self.peek() == "^":
            self.fail("a double superscript needs braces")
        if self.peek().isdigit() and not self.gap() and self.peek(-1).isdigit():
            self.fail("an exponent of several digits needs braces")
        text = source(exponent)
        if text in _TRANSPOSES or (text == "T" and self.may_be_matrix(base)):
            return op("transpose", base)
        if text == r"\circ" and self.notation.informal and isinstance(base, Num):
            return base if self.chooses(DEGREE_IS_A_UNIT) else mul(base, DEGREE)
        if text in names.MARKS:
            self.decline(f"the mark {text} is understood only on a name")
        return power(base, self.exact(exponent) if len(exponent) == 1 else self.part(exponent))

    def bounded(self, term: Term) -> Term:
        """For a form that repeats its parts, since nesting it doubles the tree each time."""
        if is_larger(term, MAX_NODES):
            self.fail(f"written out, this has more than {MAX_NODES:,} parts")
        return term

    def limit(self, extra: int) -> None:
        if self.depth + extra > 2 * MAX_DEPTH:
            raise LatexError(f"the formula is nested more than {MAX_DEPTH} deep", self.tokens[0].start)
