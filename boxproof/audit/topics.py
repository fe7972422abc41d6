"""Changes to topics. Only the results that differ, and those that rest on them, are proved again."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import entry_points
from typing import cast

from .. import kernel
from ..authoring import Failure, Premise, Result, Topic
from ..authoring.algebra import tidied
from ..errors import BoxproofError
from ..terms import Op, Term, latex
from ..terms.tree import is_op, is_statement, op, plain, symbols, walk
from .changes import HARMLESS, Change, Meaning, MovedValue
from .library import Library
from .matching import Matching, likeness
from .meaning import Version, compare


def _version(result: Result) -> Version:
    """Definitions are compared once, as entries of their own, and not under each result that uses them."""
    premises = result.plan.premises
    assumed = tuple(p.statement for p in premises if not p.is_definition)
    defining = (p.statement for p in premises if p.is_definition and p.place != result.place)
    return Version(result.statement, assumed, tuple(defining))


def _steps(result: Result) -> object:
    plan = result.plan
    given = ({plain(part.statement) for part in parts} for parts in (plan.premises, plan.uses))
    return [plain(claim) for claim, _ in plan.claims], *given


def _code(result: Result) -> str:
    """The result's own lines, without prose or layout."""
    function = ast.parse(textwrap.dedent(inspect.getsource(result.body))).body[0]
    if isinstance(function, ast.FunctionDef):
        function.name, function.body = "", function.body[bool(ast.get_docstring(function)) :]
    return ast.dump(function)


class TopicAudit:
    def __init__(self, old: Library, new: Library, seconds: float) -> None:
        self.old, self.new, self.seconds = old, new, seconds
        stems = old.touched(new) | new.touched(old)
        self.before, self.after = ([t for t in library.topics if t.name in stems] for library in (old, new))
        results = Matching(*([r for topic in topics for r in topic.results] for topics in (self.before, self.after)))
        # Names come first: two results that trade statements have both changed, for whoever asks for them by name.
        results.by(lambda result: (self._file(result.topic), result.name))
        results.by(lambda result: (result.name, plain(result.statement)))
        results.by(
            lambda result: plain(result.statement), lambda a, b: 1 + likeness(a.name, b.name) + (a.given == b.given)
        )
        results.by(lambda result: result.name)
        results.by(lambda result: result.short_name)
        results.by(
            lambda result: plain(result.lhs), lambda a, b: likeness(a.latex, b.latex) + likeness(a.prose, b.prose) - 1
        )
        self.results = results
        self.was = {now: was for was, now in results.pairs}
        self._dirty: dict[Result, bool] = {}

    def _file(self, topic: Topic) -> str:
        return (self.new if topic in self.after else self.old).file(topic)

    def is_dirty(self, result: Result) -> bool:
        """Whether anything that its proof depends on differs."""
        if result not in self._dirty:
            was = self.was.get(result)
            differs = result in self.results.added or (was is not None and _steps(was) != _steps(result))
            self._dirty[result] = differs or any(map(self.is_dirty, result.plan.uses))
        return self._dirty[result]

    def changes(self) -> Iterator[Change]:
        yield from self._definitions()
        meanings = {now: self._meaning(was, now) for now, was in self.was.items() if self.is_dirty(now)}
        for now, meaning in meanings.items():
            was = self.was[now]
            is_edited = plain(now.statement) != plain(was.statement) or _code(now) != _code(was)
            if meaning and (is_edited or not any(_inherits(meaning, meanings.get(used)) for used in now.plan.uses)):
                change = self._change(meaning, now, was.latex, now.latex)
                lender = now.topic if plain(now.statement) != plain(was.statement) else None
                yield change if meaning.change in HARMLESS else self._with_consequences(change, [now], lender)
        for result in self.results.added:
            yield self._change(_broken(result) or Meaning("added"), result, "", result.latex)
        for result in self.results.removed:
            users = [r.name for topic in self.before for r in topic.results if result in r.plan.uses]
            change = self._change(Meaning("removed"), result, result.latex, "")
            yield replace(change, affects=(*users, *self._functions({result.name, *users})))

    def _meaning(self, was: Result, now: Result) -> Meaning | None:
        meaning = compare(_version(was), _version(now), self.seconds)
        if broken := _broken(now):
            is_dragged = any(self.is_dirty(used) and _broken(used) for used in now.plan.uses)
            if is_dragged and plain(was.statement) == plain(now.statement):
                return None  # it is listed under the result that it rests on
            return (
                replace(meaning, change="broken", detail=broken.detail)
                if meaning and meaning.change == "changed"
                else broken
            )
        is_same = not meaning or meaning.change == "equivalent"
        comparable = is_same and now.theorem.axioms and was.proof.verdict == "proved"
        if comparable and (axioms := now.theorem.axioms - was.theorem.axioms):
            return Meaning("domain", "it rests on a new axiom: " + ", ".join(sorted(axioms)))
        return meaning

    def _definitions(self) -> Iterator[Change]:
        """An edited definition can leave every proof standing and still change what they are about."""
        owner = {id(p): t for t in (*self.before, *self.after) for p in t.premises}
        chosen = ([p for t in topics for p in t.premises if p.is_definition] for topics in (self.before, self.after))
        matching = Matching(*chosen)
        matching.by(lambda premise: (owner[id(premise)].name, plain(premise.statement)))
        matching.by(lambda premise: (owner[id(premise)].name, _subject(premise)))
        matching.by(lambda premise: plain(premise.statement))
        matching.by(_subject)
        edits = [*matching.pairs, *((None, now) for now in matching.added), *((was, None) for was in matching.removed)]
        for was, now in edits:
            premise = cast(Premise, now or was)
            topic = owner[id(premise)]
            users = [result for result in topic.results if premise in result.plan.premises]
            if meaning := self._redefinition(was, now, topic, users):
                name = f"{topic.name}.{latex(_subject(premise))}"
                old, new = (latex(side.statement) if side else "" for side in (was, now))
                place = self._file(topic), premise.place.line
                change = Change(**vars(meaning), name=name, file=place[0], line=place[1], old=old, new=new)
                users = users if now else [result for result, earlier in self.was.items() if earlier in users]
                yield change if meaning.change in HARMLESS else self._with_consequences(change, users, None)

    def _redefinition(
        self, was: Premise | None, now: Premise | None, topic: Topic, users: list[Result]
    ) -> Meaning | None:
        if not now:
            return Meaning("removed")
        if not was:
            stated = (plain(self.was[user].statement) for user in users if user in self.was)
            was_free = any(_subject(now) in walk(statement) for statement in stated)
            return Meaning("domain", "it fixes a letter that was free") if was_free else Meaning("added")
        bounds = tuple(p.statement for p in topic.premises if p.kind == "hypothesis")
        meaning = compare(Version(was.statement, (), bounds), Version(now.statement, (), bounds), self.seconds)
        if was.kind != now.kind and (not meaning or meaning.change in HARMLESS):
            return Meaning("domain", f"it was a {was.kind}, and is now a {now.kind}")
        return meaning

    def _change(self, meaning: Meaning, result: Result, old: str, new: str) -> Change:
        return Change(
            **vars(meaning), name=result.name, file=self._file(result.topic), line=result.place.line, old=old, new=new
        )

    def _with_consequences(self, change: Change, sources: list[Result], lender: Topic | None) -> Change:
        """Those that use the sources, and those whose own lines are as before but borrow a formula of the lender."""
        reached = dict.fromkeys(sources)
        for now, was in self.was.items() if lender else ():
            can_borrow = lender and (now.topic is lender or lender.name in self.new.imports[now.topic.name])
            if can_borrow and _steps(now) != _steps(was) and _code(now) == _code(was):
                reached[now] = None
        everything = [result for other in self.after for result in other.results]
        while more := [r for r in everything if r not in reached and any(used in reached for used in r.plan.uses)]:
            reached |= dict.fromkeys(more)
        users = [result for result in everything if result in reached and result.name != change.name]
        values = ((now.name, _value(self.was[now]), _value(now)) for now in users if now.is_example and now in self.was)
        moved = tuple(
            MovedValue(name, latex(old), latex(new))
            for name, old, new in values
            if old and new and self._differ(old, new)
        )
        return replace(
            change, affects=(*(user.name for user in users), *self._functions({r.name for r in reached})), moved=moved
        )

    def _differ(self, old: Term, new: Term) -> bool:
        return old != new and kernel.decide(op("=", old, new), (), self.seconds).verdict != "proved"

    def _functions(self, names: set[str]) -> list[str]:
        """Functions of installed packages that are made from these results, if this is the collection that they use."""
        known = {
            result.name for library in (self.old, self.new) for topic in library.topics for result in topic.results
        }
        tables: Iterator[Callable[[], dict[str, tuple[str, ...]]]] = (
            p.load() for p in entry_points(group="boxproof.functions")
        )
        fitting = (table for make in tables if set().union(*(table := make()).values()) <= known)
        return [function for table in fitting for function, sources in table.items() if names.intersection(sources)]


def _inherits(own: Meaning, lemmas: Meaning | None) -> bool:
    """Whether it is only the change of hypotheses that is reported for a result that this one uses."""
    if lemmas is None:
        return False
    return own.change == "equivalent" or (own.change == "domain" and own.detail == lemmas.detail)


def _subject(premise: Premise) -> Term:
    return plain(premise.statement.args[0]) if isinstance(premise.statement, Op) else premise.statement


def _broken(result: Result) -> Meaning | None:
    failure = result.proof.outcome
    if not isinstance(failure, Failure):
        return None
    where = failure.counterexample.point if failure.counterexample else None
    return Meaning("broken", f"line {failure.place.line} is {failure.verdict}: {failure.reason}", where)


def _value(example: Result) -> Term | None:
    """What a worked example's own calculation starts from, worked out."""
    start = next((c.start for c in example.plan.calculations if not is_statement(c.start)), None)
    if start is None or not is_op(example.statement, "=", "approx"):
        return None
    given = [premise.statement for premise in example.plan.premises]
    parts = [
        kernel.computed(part, given) if symbols(part) else part
        for part in (start.args if is_op(start, "interval") else [start])
    ]
    try:
        known = [tidied(part, "simplify") for part in parts if part]
    except BoxproofError:
        return None
    return None if len(known) < len(parts) else op("interval", *known) if len(known) == 2 else known[0]
