"""Assemble the page from the sources in web/ and the proved results."""

from statistics import NormalDist

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

import boxproof
from boxproof.authoring.typeset import chains, formula_of, with_maths
from boxproof.files import MARK
from boxproof.render.bundled_katex import katex_head
from boxproof.terms import latex

from .. import screening
from . import formulas
from .metrics import METRICS, STYLES
from .stories import STORIES


def page() -> str:
    """One HTML file. Raises ProofError unless every result that it shows or runs is proved."""
    results = boxproof.load("statistics")
    cited: dict[str, boxproof.Result] = {}

    def cite(name: str) -> str:
        """Has the page carry this result's proof, and those that it rests on."""
        if name not in cited and results[name].theorem:
            cited[name] = results[name]
            for used in results[name].proof.uses:
                cite(used.name)
        return name

    ratios = [metric.name for metric in METRICS if not metric.is_area]
    templates = Environment(
        loader=PackageLoader(__package__, "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
    templates.filters.update(latex=latex, chains=chains, prose=_prose)
    return templates.get_template("page.html").render(
        mark=MARK,
        version=boxproof.__version__,
        katex=Markup(katex_head()),
        results=results,
        cite=cite,
        cited=cited,
        metrics=METRICS,
        stories=STORIES,
        weight=latex(screening.model()["weight"].term),
        worked=formulas.worked,
        functions=formulas.functions(ratios),
        setup={
            "people": screening.PEOPLE,
            "levels": screening.LEVELS,
            "widestSeparation": screening.WIDEST_SEPARATION,
            "cells": screening.CELLS,
            "ratios": ratios,
            "styles": STYLES,
            "roles": {metric.name: metric.roles for metric in METRICS},
            "defaults": STORIES[0].state | {"study": 400},
            "populations": {"rare": 0.05, "common": 0.5},
            "z": NormalDist().inv_cdf(0.975),
        },
    )


def _prose(text: str) -> Markup:
    """Text in which formulas stand between dollar signs."""
    return Markup(with_maths(text, escape, lambda match: f'<span class="math">{escape(formula_of(match))}</span>'))
