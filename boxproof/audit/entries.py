"""A note as the entries that an audit compares: chains, and formulas whose chains are joined by logic."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..documents.asking import Asker
from ..documents.chains import Chain
from ..documents.claims import judge_claim
from ..documents.findings import Judgement
from ..documents.note import Formula, Link, Note
from ..documents.policy import Policy
from ..documents.premises import Premises, is_name
from ..documents.reading import Reader, Reading, Side
from ..documents.sources import Source
from ..latex.notation import MIXED_NUMBERS
from ..latex.tokens import Macro, Token, source
from ..terms import Sym, Term, latex
from ..terms.tree import (
    DECLARATIONS,
    LIMITS,
    MOMENTS,
    RELATIONS,
    conjunction,
    heads,
    is_op,
    is_statement,
    op,
    plain,
    symbols,
    walk,
)
from .meaning import Version, about, unread

_CONNECTIVES = {r"\implies": "implies", r"\iff": "iff", r"\lor": "or"}
# What makes one chain of a formula depend on another. A comma, "and" or "because" leaves each standing by itself.
_JOINT = re.compile(
    r":|\\(?:implies|iff|lor|forall|exists|Leftarrow)|"
    r"\\[a-z]+\{.*\b(?:iff?|for|when|or|otherwise|unless|given|under|such that|s\.t|subject to)\b.*",
    re.IGNORECASE,
)


class Document:
    def __init__(self, text: Source, macros: Mapping[str, Macro], seconds: float) -> None:
        self.source, self.seconds = text, seconds
        self.note = Note(text, macros)
        list(self.note.read())
        self.reader = Reader(self.note)
        list(self.reader.survey())
        self.links = {id(link.sign): link for link in self.note.links}
        self.entries = [entry for formula in self.note.formulas for entry in self._entries(formula)]

    def _entries(self, formula: Formula) -> Iterator["Entry"]:
        chains = []
        for chain in formula.chains:
            # A chain that goes on in later formulas belongs, whole, to the first.
            link = next((self.links[id(sign)] for sign in chain.signs if id(sign) in self.links), None)
            chains += [chain] if link is None else [] if link.chain.signs[0] is not chain.signs[0] else [link.chain]
        kept = {id(token) for chain in formula.chains for part in (chain.signs, *chain.sides) for token in part}
        joints = [token for token in formula.tokens if id(token) not in kept and _JOINT.fullmatch(token.text)]
        if joints or formula.error:
            yield Entry(self, formula, chains, joints)
        else:
            yield from (Entry(self, formula, [chain], []) for chain in chains)

    @cached_property
    def policy(self) -> Policy:
        premises = Premises(self.reader)
        list(premises.survey())
        return Policy(Asker(premises, self.seconds))

    @cached_property
    def definitions(self) -> dict[Term, list["Entry"]]:
        """The entries that define each name, in order. A value in running text, such as n = 20, is an example."""
        found = defaultdict(list)
        for entry in self.entries:
            if entry.name and (entry.stands_out or entry.uses):
                found[entry.name].append(entry)
        return dict(found)


@dataclass(eq=False)
class Entry:
    document: Document
    formula: Formula
    chains: list[Chain]
    joints: list[Token]

    @property
    def file(self) -> str:
        return self.document.source.name

    @cached_property
    def links(self) -> list[Link]:
        return [link for chain in self.chains for link in self._links_of(chain)]

    def _links_of(self, chain: Chain) -> list[Link]:
        return [link for sign in chain.signs if (link := self.document.links.get(id(sign)))]

    @property
    def stands_out(self) -> bool:
        return self.formula.segment.kind != "inline" or any(token.box >= 0 for token in self.formula.tokens)

    @property
    def is_mention(self) -> bool:
        """A quantity in running text. It comes and goes with the prose, and only an edit to it counts."""
        return not (self.stands_out or self.formula.error or any(chain.signs for chain in self.chains))

    @cached_property
    def statement(self) -> Term:
        """What is left once spacing and typography are gone."""
        if self.formula.error:
            return unread(self.text)
        parts = [self._read(chain) or unread(_spelling(chain)) for chain in self.chains]
        if not self.joints:
            return parts[0]
        starts = [*map(_start, self.chains), *(joint.start for joint in self.joints)]
        placed = zip(starts, [*parts, *(unread(joint.text) for joint in self.joints)], strict=True)
        match [part for _, part in sorted(placed, key=lambda pair: pair[0])]:
            case [first, _, last] if is_statement(first) and is_statement(last) and self.joints[0].text in _CONNECTIVES:
                return op(_CONNECTIVES[self.joints[0].text], first, last)
            case clauses:
                return op("clauses", *clauses)

    def _read(self, chain: Chain) -> Term | None:
        """None unless the tree holds all that the chain says."""
        reader = self.document.reader
        notation = reader.notation_of(chain.sides)
        sides = [side for tokens in chain.sides if tokens and isinstance(side := reader.parse(tokens, notation), Side)]
        if any(MIXED_NUMBERS in side.ambiguities for side in sides):
            return None
        if chain.signs:
            parts = [part for link in self._links_of(chain) if (part := self._relation(link))]
            term = conjunction(parts) if len(parts) == len(chain.signs) else None
        else:
            term = sides[0].term if sides else None
        if term is None or any(map(_hides_a_function, walk(term))):
            return None
        has_cross = any(token.text == r"\times" for side in chain.sides for token in side)
        return None if has_cross and reader.matrices(term) else plain(term)

    def _relation(self, link: Link) -> Term | None:
        reading = self.document.reader.reading(link)
        if not isinstance(reading, Reading) or reading.assumed:
            return None
        written = link.formula.excerpt([link.sign])
        # The reader takes any note above the sign for a definition, even the d of "equal in distribution".
        if link.relation == r"\coloneqq" and ("def" in written or "{" not in written):
            return op("=", *reading.statement.args)
        return reading.statement if link.relation in RELATIONS else None

    @cached_property
    def text(self) -> str:
        if self.joints or self.formula.error:
            return self.formula.excerpt(self.formula.tokens) or " ".join(self.formula.segment.text.split())
        [chain] = self.chains
        # A chain may go on in a later formula, which then holds the right sides of its links.
        holders = {id(link.sides[1]): link.formula for link in self.links}
        first, *rest = (holders.get(id(side), self.formula).excerpt(side) for side in chain.sides)
        return (first + "".join(f" {sign.text} {side}" for sign, side in zip(chain.signs, rest, strict=True))).strip()

    @cached_property
    def name(self) -> Term | None:
        """What it defines."""
        first = self.document.reader.statement(self.links[0]) if self.links else None
        defines = first and first.head in ("=", "approx", "sim", r"\coloneqq") and is_name(first.args[0])
        return plain(first.args[0]) if first and defines else None

    @cached_property
    def uses(self) -> list[Term]:
        """Its parts that some formula could define."""
        return [part for part in dict.fromkeys(walk(self.statement)) if is_name(part) and part != self.name]

    def definition_of(self, name: Term) -> "Entry | None":
        """The last one before this entry."""
        earlier = (entry for entry in reversed(self.document.definitions.get(name, ())) if entry.offset < self.offset)
        return next(earlier, None)

    @cached_property
    def version(self) -> Version:
        statement, assumed = self.statement, self.formula.hypotheses
        hypotheses = assumed if "unread" in heads(statement) else about(statement, assumed)
        context = list[Term]()
        random = symbols(*(part for part in walk(statement) if is_op(part, *MOMENTS)))
        if random and not heads(*hypotheses) & DECLARATIONS:
            context.append(op("random", *random))
        if matrices := self.document.reader.matrices(statement):
            context.append(op("matrices", *matrices))
        return Version(statement, hypotheses, tuple(context))

    def judgements(self) -> list[Judgement]:
        if not self.formula.is_claim:
            return [self.document.policy.judge(link) for link in self.links]
        subjects = [self.formula] if self.joints else self.links
        return [judge_claim(subject, self.document.seconds) for subject in subjects]

    @cached_property
    def offset(self) -> int:
        return self.formula.segment.start + (_start(self.chains[0]) if self.chains else 0)

    @property
    def label(self) -> str:
        return latex(self.name) if self.name else self.text[:40] + "…" * (len(self.text) > 40)


def _spelling(chain: Chain) -> str:
    return " ".join(map(source, (*chain.sides, chain.signs)))


def _start(chain: Chain) -> int:
    return (chain.signs or chain.sides[0])[0].start


def _hides_a_function(term: Term) -> bool:
    """To the kernel, d/dx u² and d/dx u³ are both 0. To their author, u depends on x."""
    if not is_op(term, "diff", "integral", *LIMITS):
        return False
    letters = symbols(term.args[0])
    indices = [index for letter in letters for index in symbols(*letter.sub)]
    return bool(letters) and isinstance(term.args[1], Sym) and term.args[1] not in (*letters, *indices)
