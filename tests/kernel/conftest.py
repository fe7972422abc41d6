import re
from pathlib import Path
from typing import NamedTuple

import pytest

from boxproof.latex import read, read_list
from boxproof.terms.tree import op

LOWER_BOUNDS = {"+": r", {0} \ge 1", "0": r", {0} \ge 0", "Z": ""}


class Case(NamedTuple):
    verdict: str
    claim: object
    hypotheses: tuple
    text: str


def hypotheses(text):
    declared = re.findall(r"(random|independent) ([\w ]+)", text)
    text = re.sub(r"(random|independent) [\w ]+,?", "", text)
    spelt = (
        rf"{short[1]} \in \mathbb{{Z}}" + LOWER_BOUNDS[short[2]].format(short[1])
        if (short := re.fullmatch(r"([a-z])([+0Z])", part.strip()))
        else part
        for part in text.split(",")
    )
    relations = ",".join(spelt).strip(" ,")
    models = [op(word, *map(read, letters.split())) for word, letters in declared]
    return (*models, *(read_list(relations) if relations else ()))


def labelled():
    for line in Path(__file__).with_name("claims.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            verdict, assumed, claim = (part.strip() for part in line.split(";"))
            yield Case(verdict, read(claim), hypotheses(assumed), f"{claim} given {assumed}")


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        metafunc.parametrize("case", list(labelled()), ids=lambda case: case.text)


@pytest.fixture(scope="session")
def cases():
    return list(labelled())
