"""What the notes say, in the order in which they say it. Each format only decides how it looks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from ..authoring import Collection, Figure, Premise, Prose, Result, Topic
from ..authoring.typeset import Chain, chains, in_prose
from ..files import MARK
from ..kernel import AXIOMS
from ..terms import Op, latex
from .plots import Panel, panels_of

_EQUATIONS = ("definition", "convention", "approximation")


@dataclass(frozen=True)
class Section:
    """A result that is proved. Only `_section` makes one, from the result's theorem."""

    result: Result
    anchor: str
    title: str
    chains: list[Chain]
    axioms: list[str]


@dataclass(frozen=True)
class Illustration:
    anchor: str
    caption: str
    panels: list[Panel]


Block = Prose | Section | Illustration


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Book:
    title: str
    preface: str
    chapters: list[Chapter]
    sections: dict[Result, Section]

    def basis(self, section: Section, address: Callable[[Section], str]) -> str:
        """A result's hypotheses and what it rests on, in Markdown."""
        result = section.result
        premises = result.proof.premises
        given = in_prose(premise.statement for premise in premises if premise.kind not in _EQUATIONS)
        named = {
            kind: [p.statement.args[0] for p in premises if p.kind == kind and isinstance(p.statement, Op)]
            for kind in _EQUATIONS
        }
        supports = [
            *(self._link(used, result, address) for used in result.proof.uses),
            *(
                f"the {kind}{'s' * (len(names) > 1)} {'of' if kind == 'definition' else 'for'} "
                + ", ".join(f"${latex(name)}$" for name in names)
                for kind in _EQUATIONS
                if (names := [name for name in dict.fromkeys(named[kind]) if name not in _defined_by_results(result)])
            ),
        ]
        parts = {"Given": given, "Rests on": "; ".join(supports), "Axioms:": ", ".join(section.axioms)}
        return " ".join([*(f"**{label}** {text}." for label, text in parts.items() if text), f"`{result.name}`"])

    def _link(self, used: Result, origin: Result, address: Callable[[Section], str]) -> str:
        if used not in self.sections:
            return f"`{used.name}`"
        link = f"[{self.sections[used].title}]({address(self.sections[used])})"
        return link if used.topic is origin.topic else f"{link} in “{used.topic.title}”"


def _defined_by_results(result: Result) -> set[object]:
    """Names that a derivation introduces. The link to that derivation accounts for them."""
    return {result.defines}.union(*map(_defined_by_results, result.proof.uses))


def outline(collection: Collection) -> Book:
    """Raises ProofError unless every result is proved."""
    sections = {result: _section(result) for result in collection.results}
    chapters = [Chapter(slug(topic.name), topic.title, list(_blocks(topic, sections))) for topic in collection.topics]
    axioms = sorted({axiom for section in sections.values() for axiom in section.axioms})
    preface = [
        collection.prose,
        "Every box in these notes is proved by boxproof, step by step, under the hypotheses that are listed below it."
        + " The proofs take these axioms of probability for granted:" * bool(axioms),
        "\n".join(f"- **{axiom.capitalize()}.** {AXIOMS[axiom]}" for axiom in axioms),
    ]
    return Book(collection.title, "\n\n".join(filter(None, preface)), chapters, sections)


def slug(name: str) -> str:
    """A name that is safe as a file's name, an address and a LaTeX label."""
    return re.sub(r"[^\w.-]", lambda match: f"-{ord(match[0]):x}", name, flags=re.ASCII)


def mark(name: str) -> str:
    """It names its own file, so that a copy which a user has renamed is never taken for a leftover."""
    return f"{MARK} notes as {name}. Edit the topics, not this file."


def _section(result: Result) -> Section:
    axioms = sorted(result.theorem.axioms)
    title = _title(result)
    return Section(
        result, slug(result.name), f"Example: {title}" if result.is_example else title, chains(result), axioms
    )


def _title(result: Result) -> str:
    """The function's name, with the capitals that the topic gives to words such as ROC and Bayes."""
    text = f"{result.topic.title}. {result.topic.prose} {result.prose} {result.latex}"
    capitalised = re.findall(r"\b[A-Z]{2,}\b|(?<=[a-z,] )[A-Z][a-z]+|\b[B-Z]\b", text)
    spellings = {word.lower(): word for word in capitalised}
    title = " ".join(spellings.get(word, word) for word in result.short_name.split("_") if word)
    title = re.sub(r"\b[a-z]\d\b|\ba$", lambda symbol: symbol[0].upper(), title)  # F1, and model A
    return title if result.is_example else title[:1].upper() + title[1:]


def _blocks(topic: Topic, sections: dict[Result, Section]) -> Iterator[Block]:
    if topic.prose:
        yield Prose(topic.prose)
    for _, run in groupby(enumerate(topic.entries), key=lambda pair: _paragraph_of(topic, pair[0])):
        entries = [entry for _, entry in run]
        match entries[0]:
            case Premise():
                yield _premises([entry for entry in entries if isinstance(entry, Premise)])
            case Figure(name, caption):
                yield Illustration(slug(f"{topic.name}-{name}"), caption, panels_of(name, topic.place))
            case Result() as result:
                yield sections[result]
            case Prose() as prose:
                yield prose


def _paragraph_of(topic: Topic, position: int) -> int:
    """A premise without prose joins the one before it, if they are of a kind."""
    while position:
        before, entry = topic.entries[position - 1 : position + 1]
        if not (isinstance(before, Premise) and isinstance(entry, Premise)) or entry.prose or entry.kind != before.kind:
            break
        position -= 1
    return position


def _premises(premises: list[Premise]) -> Prose:
    kind, prose = premises[0].kind, premises[0].prose
    if kind in _EQUATIONS:
        displays = (f"$${latex(premise.statement)}$$" for premise in premises)
        return Prose("\n\n".join([f"**{kind.capitalize()}.** {prose}".strip(), *displays]))
    label = "Model." if kind == "model" else "Assume"
    return Prose(f"**{label}** {in_prose(premise.statement for premise in premises)}. {prose}".strip())
