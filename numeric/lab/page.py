"""Assemble the page from the sources in web/ and the proved results."""

from markupsafe import Markup

import boxproof
from boxproof.authoring.typeset import chains
from boxproof.files import MARK
from boxproof.render.bundled_katex import katex_head
from boxproof.render.prose import prose_html
from boxproof.render.templates import templates
from boxproof.terms import latex

from .. import bonferroni_z, screening
from ..cells import CELLS
from ..formula import proved
from . import formulas
from .metrics import METRICS, STYLES
from .stories import STORIES


def page() -> str:
    """One HTML file. Raises ProofError unless every result that it shows or runs is proved."""
    cited: dict[str, boxproof.Result] = {}

    def cite(name: str) -> str:
        """Has the page carry this result's proof, and those that it rests on."""
        if name not in cited:
            cited[name] = proved(name)
            for used in cited[name].proof.uses:
                cite(used.name)
        return name

    environment = templates(__package__, "web")
    environment.policies["json.dumps_kwargs"] = {"sort_keys": False}
    environment.filters.update(
        latex=latex, chains=chains, prose=lambda text, inline=False: Markup(prose_html(text, inline))
    )
    return environment.get_template("page.html").render(
        mark=MARK,
        version=boxproof.__version__,
        katex=Markup(katex_head()),
        proved=proved,
        cite=cite,
        cited=cited,
        metrics=METRICS,
        stories=STORIES,
        weight=latex(screening.model()["weight"].body),
        worked=formulas.worked,
        functions=formulas.functions(),
        setup={
            "people": screening.PEOPLE,
            "levels": screening.LEVELS,
            "widestSeparation": screening.WIDEST_SEPARATION,
            "cells": CELLS,
            "ratios": [metric.name for metric in METRICS if not metric.is_area],
            "styles": STYLES,
            "roles": {metric.name: metric.roles for metric in METRICS},
            "defaults": STORIES[0].state | {"study": 400},
            "populations": {"rare": 0.05, "common": 0.5},
            "z": bonferroni_z(1, alpha=0.05),
        },
    )
