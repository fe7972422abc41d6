"""Split a formula into chains such as a = b ≤ c, following its rows, columns and asides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..latex import spelling
from ..latex.cursor import Cursor, nesting
from ..latex.names import is_word
from ..latex.tokens import Token, group_end, source

SIGNS = frozenset({*spelling.RELATION_SIGNS, *spelling.OTHER_RELATIONS})
_WRAPPERS = re.compile(rf"\\(?:begin|end)\{{(?:{spelling.DISPLAYS})\}}")
_GAPS = ("&", r"\quad")
_PUNCTUATION = (",", ";", ":", ".")
_CONNECTING = re.compile(
    r"\\[a-z]+\{[\s(,.]*(?:if|iff|for|where|with|when|so|thus|hence|then|since|because|by|as|i\.e|such that|s\.t|"
    r"given|using|otherwise|and|or|but|which|therefore|implies|subject to|from|under)\b",
    re.IGNORECASE,
)
_LOGIC = (
    *spelling.IMPLICATIONS,
    r"\land",
    r"\lor",
    r"\forall",
    r"\exists",
    r"\therefore",
    r"\Leftarrow",
    r"\intertext",
)


@dataclass
class Chain:
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Token] = field(default_factory=list)
    after: str = ""
    """The token that parts it from the chain before: a comma, an arrow, a word, or a new row."""

    def add(self, token: Token, depth: int) -> None:
        if depth == 0 and token.text in SIGNS and source(self.sides[-1][-1:]) not in ("_", "^"):
            self.signs.append(token)
            self.sides.append([])
        else:
            self.sides[-1].append(token)


def chains(tokens: Sequence[Token]) -> list[Chain]:
    found: list[Chain] = []
    main: Chain | None = None  # the chain that the next row would continue
    for row in _rows(_unwrapped(tokens)):
        content = [(token, depth) for token, depth in row if token.text not in _GAPS]
        if not content:
            continue
        if main and _continues(main, content, is_indented=row[0][0].text == "&"):
            current, last = main, main.sides[-1][-1:] or main.signs[-1:]
            if last and last[0].text == content[0][0].text and last[0].text in (*SIGNS, *spelling.OPERATORS):
                row.remove(content[0])  # the sign is repeated after the break
        else:
            found.append(current := Chain(after="\\\\"))
        in_row, aligned = [current], None
        for token, depth, separates in _separated(row):
            if token.text == "&" and aligned is None and not separates:
                aligned = current
            if separates:
                if current.signs or current.sides[0]:
                    found.append(current := Chain())
                    in_row.append(current)
                current.after = token.text if token.text in _LOGIC or current.after not in _LOGIC else current.after
            elif token.text not in _GAPS or depth:
                current.add(token, depth)
        main = next((chain for chain in (aligned, *in_row) if chain and chain.signs), in_row[0])
    return [chain for chain in found if chain.signs or chain.sides[0]]


def is_layout(token: Token) -> bool:
    return token.text in ("&", "\\\\") or bool(_WRAPPERS.fullmatch(token.text))


def _unwrapped(tokens: Sequence[Token]) -> list[Token]:
    kept = list(tokens)
    if kept and kept[0].text == r"\begin{array}" and kept[-1].text == r"\end{array}":
        kept = kept[group_end(kept, 1) : -1]
    for position in reversed(range(len(kept))):
        if _WRAPPERS.fullmatch(kept[position].text):
            has_columns = kept[position].text in (r"\begin{alignat}", r"\begin{alignedat}")
            del kept[position : group_end(kept, position + 1) if has_columns else position + 1]
        elif kept[position].text in (r"\intertext", r"\shortintertext"):
            del kept[position : group_end(kept, position + 1)]
    return kept


def _rows(tokens: list[Token]) -> Iterator[list[tuple[Token, int]]]:
    """Each token with its depth in brackets. A bracket that is never closed does not count."""
    opened: list[int] = []
    steps = [0] * len(tokens)
    for position, token in enumerate(tokens):
        if nesting(token.text) > 0:
            opened.append(position)
        elif nesting(token.text) < 0 and opened:
            steps[opened.pop()], steps[position] = 1, -1
    row: list[tuple[Token, int]] = []
    depth = environments = 0
    for token, step in zip(tokens, steps, strict=True):
        environments += token.text.startswith(r"\begin") - token.text.startswith(r"\end")
        if token.text == "\\\\" and not depth:
            yield row
            row = []
        elif environments or not depth or token.text not in ("\\\\", *_GAPS):
            row.append((token, depth + (step > 0)))
        depth += step
    yield row


def _continues(chain: Chain, row: list[tuple[Token, int]], is_indented: bool) -> bool:
    first = row[0][0].text
    last = chain.sides[-1][-1].text if chain.sides[-1] else "="
    if first in SIGNS or last in SIGNS or last in spelling.OPERATORS or first in spelling.OPERATORS - {"-"}:
        return True
    if first == "-" and is_indented and chain.signs:
        return True
    states_something = any(token.text in SIGNS and not depth for token, depth in row)
    return not states_something and not is_word(first) and first not in _LOGIC


def _separated(row: list[tuple[Token, int]]) -> Iterator[tuple[Token, int, bool]]:
    """Marks each token that ends one statement and starts another."""
    tokens = [token for token, _ in row]
    texts = [token.text for token in tokens]
    columns = 0
    for position, (token, depth) in enumerate(row):
        text, separates = token.text, False
        if depth:
            pass
        elif text in _GAPS:
            before = next((t for t in reversed(texts[max(position - 9, 0) : position]) if t not in _GAPS), "=")
            after = next((t for t in texts[position + 1 : position + 9] if t not in _GAPS), "=")
            joined = any(neighbour in SIGNS or neighbour in spelling.OPERATORS for neighbour in (before, after))
            columns += text == "&"
            new_column = text == "&" and columns > 1 and after == "-" and any(t in SIGNS for t in texts[position:])
            separates = new_column or (not joined and (text != "&" or columns > 1 or is_word(after)))
        elif text in _PUNCTUATION:
            separates = not _is_in_number(tokens, position) and not _is_ratio(texts, position)
        else:
            separates = text in _LOGIC or bool(_CONNECTING.match(text))
        yield token, depth, separates


def _is_in_number(tokens: list[Token], position: int) -> bool:
    cursor = Cursor(tokens)
    cursor.position = position
    if cursor.gap(1) or cursor.peek() not in (".", ","):
        return False
    if cursor.peek() == ".":
        is_recurring = cursor.peek(-1).isdigit() and cursor.peek(1) in ("(", r"\bar", r"\dot")
        return cursor.peek(1).isdigit() or is_recurring
    before, after = source(tokens[max(position - 30, 0) : position]), source(tokens[position + 1 : position + 30])
    if not re.search(r"(?<![_^])\d$", before) or not after[:1].isdigit():
        return False
    # Whether it groups digits or is a decimal comma, it stays with its number, except in a list such as k = 1,2,3.
    is_list = re.search(r"(?:^|[^-+*/)\w])\\?[a-zA-Z]+ ?=[\d,]+$", before) and not re.match(r"[\d,]+[-+=/]", after)
    return cursor.at_digit_group(True, 1) or not is_list


def _is_ratio(texts: list[str], position: int) -> bool:
    """The colon of 3:2 or a = b:c, as opposed to that of a label such as H_0: a = b."""
    before, after = ["", "", *texts[max(position - 2, 0) : position]][-2:], "".join(texts[position + 1 : position + 2])
    between_numbers = before[1].isdigit() and before[0] != "_" and after.isdigit()
    return texts[position] == ":" and (between_numbers or (before[0] in SIGNS and after.isalnum()))
