"""Reads claims.txt and its shorthand for assumptions."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from boxproof.latex import read, read_list
from boxproof.terms.tree import op

LOWER_BOUNDS = {"+": r", {0} \ge 1", "0": r", {0} \ge 0", "Z": ""}
DECLARATION = r"(random|independent|iid|exchangeable|matrices) ([\w ]+),?"


class Case(NamedTuple):
    verdict: str
    claim: object
    hypotheses: tuple
    text: str


def hypotheses(text):
    spelt = (
        rf"{short[1]} \in \mathbb{{Z}}" + LOWER_BOUNDS[short[2]].format(short[1])
        if (short := re.fullmatch(r"([a-z])([+0Z])", part.strip()))
        else part
        for part in re.sub(DECLARATION, "", text).split(",")
    )
    relations = ",".join(spelt).strip(" ,")
    models = [op(word, *map(read, letters.split())) for word, letters in re.findall(DECLARATION, text)]
    return (*models, *(read_list(relations) if relations else ()))


def case(line):
    verdict, assumed, claim = (part.strip() for part in line.split(";"))
    return Case(verdict, read(claim), hypotheses(assumed), f"{claim} given {assumed}")


@cache
def cases():
    lines = Path(__file__).with_name("claims.txt").read_text(encoding="utf-8").splitlines()
    return [case(line) for line in lines if line and not line.startswith("#")]
