"""Changes to the formulas of notes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace

from ..documents.estimate import Estimator
from ..documents.sources import Source
from ..latex.tokens import Macro, source
from ..terms import Sym, latex
from ..terms.tree import conjuncts, heads, is_op, symbols
from .changes import HARMLESS, Change, Meaning
from .entries import Document, Entry
from .matching import Matching, likeness
from .meaning import compare


def note_changes(
    old: list[Source], new: list[Source], macros: tuple[Mapping[str, Macro], Mapping[str, Macro]], seconds: float
) -> Iterator[Change]:
    before, after = (
        [entry for text in texts for entry in Document(text, known, seconds).entries]
        for texts, known in zip((old, new), macros, strict=True)
    )
    matching = _matched(before, after)
    successors = dict(matching.pairs)
    for was, now in matching.pairs:
        meaning = _meaning(was, now, seconds)
        if not meaning or meaning.change == "equivalent":
            meaning = _rebound(was, now, successors, seconds) or meaning
        if meaning:
            yield _change(meaning, now, was.text, now.text)
    for entry in matching.added:
        if not entry.is_mention:
            yield _change(_refuted(entry) or Meaning("added"), entry, "", entry.text)
    for entry in matching.removed:
        if not entry.is_mention:
            yield _change(Meaning("removed"), entry, entry.text, "")


def _change(meaning: Meaning, entry: Entry, old: str, new: str) -> Change:
    place = entry.document.source.locate(entry.offset)
    affects = () if meaning.change in HARMLESS else _users(entry)
    return Change(
        **vars(meaning), name=entry.label, file=place.file, line=place.line, old=old, new=new, affects=affects
    )


def _matched(before: list[Entry], after: list[Entry]) -> Matching[Entry]:
    """The surest signs of being the same formula come first."""
    matching = Matching(before, after)
    introductions = _introductions(before) | _introductions(after)
    matching.by(lambda entry: (entry.statement, entry.formula.hypotheses, entry.formula.before, entry.file))
    matching.by(introductions.get)
    matching.by(_stated(lambda entry: (entry.statement, entry.version.hypotheses)), _same_place)
    matching.by(_stated(lambda entry: entry.statement), _same_place)
    matching.by(lambda entry: entry.name, lambda a, b: _same_place(a, b) + _same_formula(a, b))
    matching.by(_stated(lambda entry: entry.file), _edited)
    matching.by(_stated(lambda _: "anywhere"), _edited)
    matching.by(lambda entry: entry.statement, lambda a, b: _same_sentence(a, b) + 0.5)
    matching.by(lambda entry: (entry.is_mention and not isinstance(entry.statement, Sym)) or None, _same_sentence)
    return matching


def _stated(key: Callable[[Entry], Hashable]) -> Callable[[Entry], Hashable]:
    return lambda entry: None if entry.is_mention else key(entry)


def _introductions(entries: list[Entry]) -> dict[Entry, Hashable]:
    """For a name that is defined several times, each after words of its own, those words."""
    by_name = defaultdict(list)
    for entry in entries:
        if entry.name:
            by_name[entry.file, entry.name].append(entry)
    found: dict[Entry, Hashable] = {}
    for key, group in by_name.items():
        words = [" ".join(entry.formula.before.split()) for entry in group]
        if 1 < len(group) == len(set(filter(None, words))):
            found |= {entry: (key, own) for entry, own in zip(group, words, strict=True)}
    return found


def _same_place(old: Entry, new: Entry) -> float:
    return 0.1 + (old.file == new.file) + likeness(old.formula.before[-120:], new.formula.before[-120:])


def _same_sentence(old: Entry, new: Entry) -> float:
    """Positive if the text around them is much the same."""
    first, second = old.formula, new.formula
    return likeness(first.lead[-30:], second.lead[-30:]) + likeness(first.after[:30], second.after[:30]) - 1.3


def _same_formula(old: Entry, new: Entry) -> float:
    ends = [link.args[-1] for entry in (old, new) if is_op(link := conjuncts(entry.statement)[-1], "=", "approx")]
    return likeness(old.text, new.text) + (len(ends) == 2 and bool(Estimator(ends).agree(*ends)))


def _edited(old: Entry, new: Entry) -> float:
    """Positive if one looks like an edit of the other. Under two names, only the same formula does."""
    if old.name and new.name:
        first, second = (list(map(source, entry.chains[0].sides[1:])) for entry in (old, new))
        return float(first != [] and first == second)
    letters = [set() if "unread" in heads(e.statement) else set(symbols(e.statement)) for e in (old, new)]
    same_letters = bool(letters[0]) and letters[0] == letters[1]
    return likeness(old.text, new.text) + 0.3 * same_letters + 0.1 * _same_place(old, new) - 0.75


def _refuted(entry: Entry) -> Meaning | None:
    wrong = next((judgement for judgement in entry.judgements() if judgement.verdict == "refuted"), None)
    if wrong is None:
        return None
    return Meaning("broken", "; ".join(filter(None, (wrong.reason, wrong.repair))), wrong.counterexample)


def _compared(old: Entry, new: Entry, seconds: float) -> Meaning | None:
    context = tuple(dict.fromkeys((*old.version.context, *new.version.context)))
    return compare(old.version, new.version._replace(context=context), seconds)


def _meaning(old: Entry, new: Entry, seconds: float) -> Meaning | None:
    if old.is_mention and new.is_mention and old.statement == new.statement:
        return None
    meaning = _compared(old, new, seconds)
    is_newly_claimed = new.formula.is_claim and not old.formula.is_claim
    if (meaning or is_newly_claimed) and (broken := _refuted(new)) and not _refuted(old):
        return broken
    return meaning


def _rebound(old: Entry, new: Entry, successors: Mapping[Entry, Entry], seconds: float) -> Meaning | None:
    """A formula means something else, though nobody edited it, if it now follows another definition of a name."""
    for name in () if new.is_mention else new.uses:
        was, now = old.definition_of(name), new.definition_of(name)
        if was and now and was in successors and successors[was] is not now:
            meaning = _compared(was, now, seconds)
            if meaning and meaning.change != "equivalent":
                detail = f"it follows another definition of {latex(name)}: {now.text}, in place of {was.text}"
                return replace(meaning, detail=detail)
    return None


def _users(entry: Entry) -> tuple[str, ...]:
    """The later formulas that use the name, until it is defined again, and those that use them."""
    entries = entry.document.entries
    names, found = {entry.name}, []
    for other in entries[entries.index(entry) + 1 :] if entry.name else ():
        if not other.is_mention and names.intersection(other.uses):
            found.append(other.label)
            names.add(other.name)
        else:
            names.discard(other.name)
    return tuple(dict.fromkeys(found))
