"""Changes to the formulas of notes. A chain counts as one formula."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..documents.asking import Asker
from ..documents.chains import Chain
from ..documents.claims import judge_claim
from ..documents.estimate import Estimator
from ..documents.findings import Judgement
from ..documents.note import Formula, Link, Note
from ..documents.policy import Policy
from ..documents.premises import Premises, is_name
from ..documents.reading import Reader, Side
from ..documents.sources import Source
from ..latex.tokens import Macro, source
from ..terms import Op, Term, latex
from ..terms.tree import (
    DECLARATIONS,
    MOMENTS,
    RELATIONS,
    conjunction,
    conjuncts,
    heads,
    is_op,
    op,
    plain,
    symbols,
    walk,
)
from .changes import Change, Meaning
from .matching import Matching, likeness
from .meaning import Version, about, compare


class _Document:
    def __init__(self, text: Source, macros: Mapping[str, Macro], seconds: float) -> None:
        self.source, self.seconds = text, seconds
        self.note = Note(text, macros)
        list(self.note.read())
        self.reader = Reader(self.note)
        list(self.reader.survey())
        linked: dict[int, list[Link]] = defaultdict(list)
        for link in self.note.links:
            linked[id(link.chain)].append(link)
        signs = {id(link.sign) for link in self.note.links}
        self.entries = [_Entry(self, links[0].formula, links[0].chain, links) for links in linked.values()]
        for formula in self.note.formulas:
            unlinked = [chain for chain in formula.chains if not signs & set(map(id, chain.signs))]
            stands_out = formula.segment.kind == "display" or any(token.box >= 0 for token in formula.tokens)
            shown = [Chain()] if formula.error else unlinked if stands_out else []
            self.entries += [_Entry(self, formula, chain, []) for chain in shown]
        self.entries.sort(key=lambda entry: entry.offset)

    @cached_property
    def policy(self) -> Policy:
        premises = Premises(self.reader)
        list(premises.survey())
        return Policy(Asker(premises, self.seconds))


@dataclass(eq=False)
class _Entry:
    document: _Document
    formula: Formula
    chain: Chain
    links: list[Link]

    @cached_property
    def statement(self) -> Term | None:
        """None if it cannot be read."""
        reader = self.document.reader
        if not self.chain.signs:
            side = self.chain.sides[0] and reader.parse(self.chain.sides[0], reader.notation_of(self.chain.sides))
            return plain(side.term) if isinstance(side, Side) else None
        parts = [reader.statement(link) for link in self.links]
        known = [
            op("=", *p.args) if p.head == r"\coloneqq" else plain(p)
            for p in parts
            if p and p.head in (*RELATIONS, r"\coloneqq")
        ]
        return conjunction(known) if len(known) == len(self.chain.signs) else None

    @cached_property
    def text(self) -> str:
        # A chain may go on in a later formula, which then holds the right sides of its links.
        holders = {id(link.sides[1]): link.formula for link in self.links}
        sides = [holders.get(id(side), self.formula).excerpt(side) for side in self.chain.sides]
        joined = sides[0] + "".join(
            f" {sign.text} {side}" for sign, side in zip(self.chain.signs, sides[1:], strict=True)
        )
        return joined.strip() or " ".join(self.formula.segment.text.split())

    @cached_property
    def content(self) -> object:
        """What is left once spacing and typography are gone."""
        spelt = tuple(map(source, (*self.chain.sides, self.chain.signs)))
        return self.statement or (self.text if self.formula.error else spelt)

    @cached_property
    def name(self) -> Term | None:
        """What it defines."""
        first = self.document.reader.statement(self.links[0]) if self.links else None
        return (
            plain(first.args[0])
            if first and first.head in ("=", "approx", "sim", r"\coloneqq") and is_name(first.args[0])
            else None
        )

    @cached_property
    def version(self) -> Version | None:
        if self.statement is None:
            return None
        hypotheses, context = about(self.statement, self.formula.hypotheses), list[Term]()
        random = symbols(*(part for part in walk(self.statement) if is_op(part, *MOMENTS)))
        if random and not heads(*hypotheses) & DECLARATIONS:
            context.append(op("random", *random))
        if matrices := self.document.reader.matrices(self.statement):
            context.append(op("matrices", *matrices))
        return Version(self.statement, hypotheses, tuple(context))

    def judgements(self) -> list[Judgement]:
        claimed = self.formula.is_claim
        return [
            judge_claim(link, self.document.seconds) if claimed else self.document.policy.judge(link)
            for link in self.links
        ]

    def as_change(self, meaning: Meaning, old: str, new: str) -> Change:
        place = self.document.source.locate(self.offset)
        return Change(**vars(meaning), name=self.label, file=place.file, line=place.line, old=old, new=new)

    @property
    def offset(self) -> int:
        first = (self.chain.signs or self.chain.sides[0])[:1]
        return self.formula.segment.start + (first[0].start if first else 0)

    @property
    def label(self) -> str:
        return latex(self.name) if self.name else self.text[:40] + "…" * (len(self.text) > 40)


def note_changes(
    old: list[Source], new: list[Source], macros: tuple[Mapping[str, Macro], Mapping[str, Macro]], seconds: float
) -> Iterator[Change]:
    before, after = (
        [e for text in texts for e in _Document(text, known, seconds).entries]
        for texts, known in zip((old, new), macros, strict=True)
    )
    matching = Matching(before, after)
    matching.by(
        lambda entry: (entry.content, entry.formula.hypotheses, entry.formula.before, entry.document.source.name)
    )
    matching.by(lambda entry: (entry.content, entry.version and entry.version.hypotheses), _same_place)
    matching.by(lambda entry: entry.content, _same_place)
    matching.by(lambda entry: entry.name, lambda a, b: _same_place(a, b) + _same_formula(a, b))
    matching.by(lambda entry: entry.document.source.name, _edited)
    matching.by(lambda _: "anywhere", _edited)
    for was, now in matching.pairs:
        if meaning := _meaning(was, now, seconds):
            change = now.as_change(meaning, was.text, now.text)
            yield change if meaning.change == "equivalent" else replace(change, affects=_users(now))
    for entry in matching.added:
        yield entry.as_change(_refuted(entry) or Meaning("added"), "", entry.text)
    for entry in matching.removed:
        yield replace(entry.as_change(Meaning("removed"), entry.text, ""), affects=_users(entry))


def _same_place(old: _Entry, new: _Entry) -> float:
    same_file = old.document.source.name == new.document.source.name
    return 0.1 + same_file + likeness(old.formula.before[-120:], new.formula.before[-120:])


def _same_formula(old: _Entry, new: _Entry) -> float:
    ends = [
        link.args[-1]
        for entry in (old, new)
        if entry.statement and isinstance(link := conjuncts(entry.statement)[-1], Op)
    ]
    return likeness(old.text, new.text) + (len(ends) == 2 and bool(Estimator(ends).agree(*ends)))


def _edited(old: _Entry, new: _Entry) -> float:
    """Positive if one looks like an edit of the other. Under two names, only the same formula does."""
    if old.name and new.name:
        return float(
            old.chain.sides[1:] != []
            and list(map(source, old.chain.sides[1:])) == list(map(source, new.chain.sides[1:]))
        )
    letters = [set(symbols(entry.statement)) if entry.statement else None for entry in (old, new)]
    same_letters = bool(letters[0]) and letters[0] == letters[1]
    return likeness(old.text, new.text) + 0.3 * same_letters + 0.1 * _same_place(old, new) - 0.75


def _refuted(entry: _Entry) -> Meaning | None:
    wrong = next((judgement for judgement in entry.judgements() if judgement.verdict == "refuted"), None)
    if wrong is None:
        return None
    return Meaning("broken", "; ".join(filter(None, (wrong.reason, wrong.repair))), wrong.counterexample)


def _meaning(old: _Entry, new: _Entry, seconds: float) -> Meaning | None:
    if not old.version or not new.version:
        same = old.content == new.content and old.formula.hypotheses == new.formula.hypotheses
        return None if same else Meaning("undecided", "the notation is not understood")
    meaning = compare(
        old.version,
        new.version._replace(context=tuple(dict.fromkeys((*old.version.context, *new.version.context)))),
        seconds,
    )
    if meaning and meaning.change != "equivalent" and (broken := _refuted(new)) and not _refuted(old):
        return broken
    return meaning


def _users(entry: _Entry) -> tuple[str, ...]:
    """The later formulas that use the name, until it is defined again, and those that use them."""
    entries = entry.document.entries
    names, found = {entry.name}, []
    for other in entries[entries.index(entry) + 1 :] if entry.name else ():
        parts = set(walk(other.statement)) - {other.name} if other.statement else set()
        if parts & names:
            found.append(other.label)
            names.add(other.name)
        else:
            names.discard(other.name)
    return tuple(dict.fromkeys(found))
