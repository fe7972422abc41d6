"""A function stands or falls with the results that it is made from."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import boxproof
import numeric
from numeric import sources

STATISTICS = boxproof.load("statistics")
TOPICS = Path(STATISTICS.topics[0].place.file).parent


@pytest.fixture
def fresh_numeric(monkeypatch):
    """Import `numeric` anew, with nothing compiled, over the given topics."""
    loaded = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "numeric"}

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] == "numeric"]:
            del sys.modules[name]

    def over(topics):
        forget()
        monkeypatch.setattr(boxproof, "load", lambda _: topics)
        return importlib.import_module("numeric")

    yield over
    forget()
    sys.modules.update(loaded)


@pytest.mark.parametrize(
    "topic, old, new, function, counts",
    [
        ("wilson", r"\frac{z^2}{4n^2}", r"\frac{z^2}{2n^2}", "wilson_interval", (3, 10)),
        ("stable", r"\hat p \cdot \frac ks", r"\hat p \cdot \frac sk", "wilson_interval", (3, 10)),
        ("exact_bounds", r"p_L = \alpha^{1/n}", r"p_L = \alpha^{2/n}", "all_success_bound", (10,)),
        ("mcnemar", r"\frac{(b-c)^2}{b+c}", r"\frac{(b-c)^2}{b+c+1}", "mcnemar_chi2", (3, 10)),
        ("multiplicity", r"\frac{\alpha}{2M}", r"\frac{\alpha}{3M}", "bonferroni_z", (3,)),
        (
            "clopper_pearson",
            r"T_\mathrm{{low}} = \sum_{{j=0}}",
            r"T_\mathrm{{low}} = \sum_{{j=1}}",
            "exact_interval",
            (3, 9),
        ),
    ],
)
def test_a_broken_formula_makes_its_function_raise(tmp_path, fresh_numeric, topic, old, new, function, counts):
    file = shutil.copytree(TOPICS, tmp_path / "topics") / f"{topic}.py"
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
    broken = fresh_numeric(boxproof.load(file.parent))
    for module in (broken, broken.exact, broken.precise) if function != "exact_interval" else (broken,):
        with pytest.raises(boxproof.ProofError, match="is not proved"):
            getattr(module, function)(*counts)
    with pytest.raises(boxproof.ProofError):
        getattr(broken, function)(*([count] for count in counts))
    assert broken.mcnemar_exact(8, 0) == 1 / 128


CALLS = {
    "wilson_interval": (3, 10), "wald_interval": (3, 10), "exact_interval": (3, 10), "all_success_bound": (10,),
    "zero_failure_bound": (10,), "sample_size": (0.5, 0.1), "mcnemar_exact": (3, 10), "mcnemar_chi2": (3, 10),
    "paired_variance": (3, 4, 10), "paired_interval": (1, 2, 3, 4), "familywise_error": (3,), "bonferroni_z": (3,),
    "confusion_metrics": (1, 2, 3, 4), "coverage": (lambda k, n, alpha: (k - 1, k + 1), 10, 0.5),
    "mcnemar_power": (20, 0.4, 0.1), "screen": (30, 0.05, 50),
}  # fmt: skip


@pytest.mark.parametrize("function", sources.FUNCTIONS)
def test_built_on_lists_exactly_what_a_function_asks_for(fresh_numeric, function):
    asked = set()

    class Watched:
        def __getitem__(self, name):
            asked.add(name)
            return STATISTICS[name]

    getattr(fresh_numeric(Watched()), function)(*CALLS[function])
    assert asked == set(sources.built_on()[f"numeric.{function}"])


def test_imports_stay_light_and_only_what_is_needed_is_proved():
    script = """
import sys, numeric, numeric.sources
assert numeric.sources.built_on() and not {"sympy", "scipy", "numpy", "z3"} & set(sys.modules)
numeric.wilson_interval(3, 10)
assert not {"scipy", "numpy"} & set(sys.modules)
import boxproof
print(*sorted({result.topic.name for result in boxproof.load("statistics").results if "proof" in vars(result)}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["stable", "wilson"], "")


def test_every_exported_name_exists():
    assert all(getattr(numeric, name) for name in numeric.__all__)
    assert not hasattr(numeric, "wilson")
