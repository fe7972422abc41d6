"""A position in a list of tokens, and the reading of numbers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NoReturn

from ..terms import Num
from . import spelling
from .tokens import LatexError, Token, Uncomputed, group_end

MAX_DIGITS = 1_000


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        position = self.position + ahead
        return self.tokens[position].text if 0 <= position < len(self.tokens) else ""

    def gap(self, ahead: int = 0) -> str:
        return self.tokens[self.position + ahead].gap if self.peek(ahead) else ""

    def take(self) -> str:
        text = self.peek()
        if not text:
            self.fail("the formula ends too early")
        self.position += 1
        return text

    def skip(self, *texts: str) -> bool:
        """Pass these tokens if they come next, all of them in this order."""
        found = all(self.peek(ahead) == text for ahead, text in enumerate(texts))
        self.position += found * len(texts)
        return found

    def expect(self, text: str) -> None:
        if not self.skip(text):
            self.fail(f"expected {text} but found {self.peek() or 'the end'}")

    def fail(self, cause: str, kind: type[LatexError] = LatexError) -> NoReturn:
        at = self.tokens[min(self.position, len(self.tokens) - 1)].start if self.tokens else 0
        raise kind(cause, at)

    def decline(self, cause: str) -> NoReturn:
        self.fail(cause, Uncomputed)

    def group(self) -> Sequence[Token]:
        """The next argument in TeX's sense, without its braces."""
        start = self.position
        if self.peek() in (*spelling.ACCENTS, r"\sqrt", r"\frac"):
            self.position = group_end(self.tokens, start + 1)
            if self.tokens[start].text == r"\frac":
                self.position = group_end(self.tokens, self.position)
            return self.tokens[start : self.position]
        self.position = group_end(self.tokens, start)
        braced = self.tokens[start].text == "{"
        return self.tokens[start + braced : self.position - braced]

    def bracketed(self) -> Sequence[Token]:
        """What stands in the bracket that opens here."""
        start, depth = self.position, 0
        while self.peek():
            depth += nesting(self.take())
            if depth == 0:
                return self.tokens[start + 1 : self.position - 1]
        self.position = start
        self.fail(f"{self.peek()} is never closed")

    def numeral(self, commas: bool) -> Num:
        """A decimal. Its digits may be grouped in threes, and by bare commas only if `commas`."""
        whole = self.digits()
        while whole and whole[0] != "0" and self.at_digit_group(commas, first=len(whole)):
            self.position += not self.peek().isdigit()
            whole += self.digits()
        places = ""
        if self.peek() == "." and _is_digit(self.peek(1)) and not self.gap(1):
            self.take()
            places = self.digits()
            while self.gap() == "thin" and len(places) % 3 == 0 and _is_digit(self.peek()):
                places += self.digits()
        if not whole + places or _is_digit(self.peek()):
            self.fail("two numbers stand side by side" if whole else "unexpected .")
        if len(whole + places) > MAX_DIGITS:
            self.fail(f"a number has more than {MAX_DIGITS:,} digits")
        return Num(int(Decimal(whole + places)), len(places))

    def digits(self) -> str:
        start = self.position
        while _is_digit(self.peek()) and (self.position == start or not self.gap()):
            self.position += 1
        return "".join(token.text for token in self.tokens[start : self.position])

    def at_digit_group(self, commas: bool, first: int) -> bool:
        separated = self.peek() == "{,}" or (commas and self.peek() == "," and not self.gap(1))
        if not separated and self.gap() != "thin":
            return False
        run = [_is_digit(self.peek(separated + i)) and (i == 0 or not self.gap(separated + i)) for i in range(4)]
        after_group = self.peek(-4) in (",", "{,}") or self.gap(-3) == "thin" if first > 3 else True
        return run == [True, True, True, False] and after_group


def _is_digit(text: str) -> bool:
    return len(text) == 1 and "0" <= text <= "9"


def split(tokens: Sequence[Token], *separators: str) -> list[Sequence[Token]]:
    """The pieces between those separators that stand outside all brackets."""
    pieces, start, depth = [], 0, 0
    for position, token in enumerate(tokens):
        depth += nesting(token.text)
        if depth == 0 and token.text in separators:
            pieces.append(tokens[start:position])
            start = position + 1
    return [*pieces, tokens[start:]]


def nesting(text: str) -> int:
    """1 for a token that opens a bracket or an environment, and -1 for one that closes it."""
    if text in spelling.OPENERS or text.startswith(r"\begin{"):
        return 1
    return -(text in spelling.CLOSERS or text.startswith(r"\end{"))
