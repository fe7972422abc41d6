"""Check notes: share them among the workers, and give each link to the claim rules, the policy or the pairing."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from .. import workers
from ..errors import BoxproofError
from ..latex import spelling
from ..latex.tokens import Macro
from ..settings import Settings, settings
from .asking import Asker
from .claims import STOPPED, is_plain_chain, judge_claim, patience_for
from .findings import Finding, Judgement, finding_at, finding_of
from .macros import guesses
from .note import Formula, Link, Note, macros_of
from .policy import Policy
from .premises import Premises
from .reading import Reader
from .scanner import Segment
from .sources import Source, load_source, note_paths, outermost

if TYPE_CHECKING:
    from .pairing import Pairing

LARGE_NOTE = 40_000
STRETCH = 300_000
"""A longer note is checked so many characters at a time, which bounds the memory that it takes."""

_STOPPED = Judgement("unproved", STOPPED)

Question = tuple[Callable[[Judgement], Finding], Callable[[], Judgement]]
"""How to place a finding, and how to judge it."""


@dataclass(frozen=True)
class Job:
    source: Source
    macros: Mapping[str, Macro]
    seconds: float
    against: str | None
    share: int = 0
    shares: int = 1
    guesses: Mapping[str, Macro] = field(default_factory=lambda: guesses(()))

    def __str__(self) -> str:
        return self.source.name


def check(
    notes: Iterable[str | os.PathLike[str] | Source] | str | os.PathLike[str],
    against: str | None = None,
    seconds: float | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """One finding for each link of these files and folders, in a fixed order."""
    configured = settings()
    sources = gather([notes] if isinstance(notes, str | os.PathLike) else notes, configured)
    macros, seconds = shared_macros(configured), seconds or configured.time_limit
    if against is not None:
        _pairing(against, seconds)  # so that a bad path is an error even if no note has a box
    jobs, guessed = [], guesses(source.text for source in sources)
    for source in sources:
        shares = workers.cores() if len(source.text) > LARGE_NOTE / (8 if len(sources) == 1 else 1) else 1
        jobs += [Job(source, macros, seconds, against, share, shares, guessed) for share in range(shares)]
    found: dict[str, list[Finding]] = {source.name: [] for source in sources}
    finished = 0
    for number, finding in workers.run(findings, jobs, patience_for(seconds)):
        if finding is not None:
            found[jobs[number].source.name].append(finding)
        finished += finding is None
        if progress:
            progress(finished, len(jobs))
    ordered = [finding for group in found.values() for finding in sorted(group, key=lambda finding: finding.offset)]
    if _overlap(sources):
        return list({(f.file, f.cell, f.line, f.excerpt, f.latex, f.verdict): f for f in ordered}.values())
    return ordered


def _overlap(sources: list[Source]) -> bool:
    """Whether two documents input one file, whose findings should then be given once."""
    files = [file for source in sources for file in {piece.file for piece in source.pieces}]
    return len(files) > len(set(files))


def gather(notes: Iterable[str | os.PathLike[str] | Source], configured: Settings) -> list[Source]:
    listed = list(notes)
    paths = note_paths((Path(note) for note in listed if not isinstance(note, Source)), configured)
    return outermost([*map(load_source, paths), *(note for note in listed if isinstance(note, Source))])


def shared_macros(configured: Settings) -> dict[str, Macro]:
    return macros_of(load_source(configured.root / name) for name in configured.macros)


@cache
def _pairing(against: str, seconds: float) -> "Pairing":
    from ..authoring import load
    from .pairing import Pairing

    return Pairing(load(against), seconds)


def findings(job: Job, done: int = 0, stuck: bool = False) -> Iterator[Finding | None]:
    """The work of one job, in the form that `workers.run` takes."""
    position = 0
    for question in _questions(job):
        if question is None:
            yield None
            continue
        locate, judge = question
        if position >= done:
            yield locate(_STOPPED if stuck and position == done else _guarded(judge))
        position += 1


def _questions(job: Job) -> Iterator[Question | None]:
    note = Note(job.source, job.macros, job.guesses)
    while not note.is_finished:
        yield from note.read(STRETCH)
        reader = Reader(note)
        premises = Premises(reader)
        if not all(formula.is_claim for formula in note.formulas):
            yield from reader.survey()
            yield from premises.survey()
        yield from Judge(job, note, Policy(Asker(premises, job.seconds))).questions()


def _guarded(judge: Callable[[], Judgement]) -> Judgement:
    try:
        return judge()
    except BoxproofError:
        raise
    except (RecursionError, MemoryError, OverflowError):
        return Judgement("unproved", "the formula is too large")
    except Exception as error:  # one link must not end a run, and doubt means "unproved"
        return Judgement("unproved", f"internal error: {error!r}")


class Judge:
    def __init__(self, job: Job, note: Note, policy: Policy) -> None:
        self.job, self.note, self.policy, self.source = job, note, policy, note.source

    def questions(self) -> Iterator[Question]:
        """For each finding of this job's share, how to place it and how to judge it."""
        links: dict[Formula, list[Link]] = {formula: [] for formula in self.note.formulas}
        for link in self.note.links:
            links[link.formula].append(link)
        for number, formula in enumerate(self.note.formulas):
            if number // 8 % self.job.shares == self.job.share:
                yield from self.of_formula(formula, links[formula])
        for offset, problem in self.source.problems if self.job.share == 0 and self.note.is_finished else ():
            marker = Formula(Segment("unclosed", offset, r"\input", (offset, offset)), ())
            yield partial(self.whole, marker, 0), partial(Judgement, "unread", problem)

    def of_formula(self, formula: Formula, links: list[Link]) -> Iterator[Question]:
        if formula.error:
            yield partial(self.whole, formula, 0), partial(Judgement, "unread", formula.error)
        elif formula.is_claim and not is_plain_chain(formula):
            signs = [token for token in formula.tokens if token.text in spelling.IMPLICATIONS] or [
                link.sign for link in links
            ]
            yield (
                partial(self.whole, formula, signs[0].start if signs else 0),
                partial(judge_claim, formula, self.job.seconds),
            )
        else:
            yield from ((partial(self.link, link), partial(self.judge_link, link)) for link in links)
            linked = {token.box for link in links for token in link.tokens}
            for box in sorted({token.box for token in formula.tokens} - linked - {-1}):
                yield partial(self.whole, formula, box), partial(self.judge_box, formula, box, Judgement("given"))

    def judge_link(self, link: Link) -> Judgement:
        own = judge_claim(link, self.job.seconds) if link.formula.is_claim else self.policy.judge(link)
        if link.box < 0:
            return own
        is_inside = all(token.box == link.box for token in link.tokens)
        # If part of the link is outside the box, a result about the box alone says nothing of the link.
        return self.judge_box(link.formula, link.box, own, None if is_inside or own.is_established else link)

    def judge_box(self, formula: Formula, box: int, own: Judgement, whole: Link | None = None) -> Judgement:
        if self.job.against is None:
            return own
        from .pairing import boxed_terms

        tokens = whole.tokens if whole else [token for token in formula.tokens if token.box == box]
        return _pairing(self.job.against, self.job.seconds).judge(boxed_terms(tokens), own).provided(formula.guesses)

    def link(self, link: Link, judgement: Judgement) -> Finding:
        return self.counted(finding_of(self.source, link, judgement))

    def whole(self, formula: Formula, offset: int, judgement: Judgement) -> Finding:
        text = formula.segment.text
        offset = offset or len(text) - len(text.lstrip())
        found = finding_at(
            self.source, formula, judgement, " ".join(text[:2000].split()), (0, min(offset, len(text)), len(text))
        )
        return self.counted(replace(found, boxed=r"\boxed" in text))

    def counted(self, finding: Finding) -> Finding:
        unsupported = self.job.against is not None and finding.boxed and not finding.is_established
        return replace(finding, fails=finding.fails or unsupported)
