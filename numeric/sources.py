"""Which proved results each function is made from. Reading this table proves nothing."""

from dataclasses import dataclass

from .records import Metrics


@dataclass(frozen=True, eq=False)
class Source:
    arguments: dict[str, str]
    """The name of each argument, and the letter that stands for it in the results."""
    results: tuple[str, ...]
    """Their right sides are the answers, in order."""
    using: tuple[str, ...] = ()
    """Results that define more letters, or whose right side is to be computed in place of their left."""
    partial: bool = False
    """Whether an answer is NaN, and not an error, where the `given` of its result fails."""


def _letters(names: str, **others: str) -> dict[str, str]:
    return {**{name: name for name in names.split()}, **others}


_ALPHA = r"\alpha"

CRITICAL_VALUE = Source({"m": "M", "alpha": _ALPHA}, ("stable.critical_value",))
FAMILYWISE_ERROR = Source({"m": "M", "alpha": _ALPHA}, ("stable.familywise_error",))

WILSON = Source(_letters("k n z"), ("stable.wilson_interval",))
WALD = Source(_letters("k n z"), ("stable.wald_interval",))
ALL_SUCCESS = Source(_letters("n", alpha=_ALPHA), ("stable.all_success_bound",))
ZERO_FAILURE = Source(_letters("n", alpha=_ALPHA), ("stable.zero_failure_bound",))
SAMPLE_SIZE = Source(_letters("p", half_width="h", z="z"), ("planning.sample_size",))

MASS = Source(_letters("k n p"), ("clopper_pearson.mass",))
LOWER_TAIL = Source(_letters("k n p"), ("clopper_pearson.lower_tail",))
UPPER_TAIL = Source(_letters("k n p"), ("clopper_pearson.upper_tail",))
LOWER_END = Source(_letters("k n p", alpha=_ALPHA), ("clopper_pearson.excess_for_lower_end",))
UPPER_END = Source(_letters("k n p", alpha=_ALPHA), ("clopper_pearson.excess_for_upper_end",))

MCNEMAR_EXACT = Source(_letters("b c"), ("mcnemar.exact_p_value",))
MCNEMAR_CHI2 = Source(_letters("b c"), ("mcnemar.chi_squared", "stable.chi_squared_p_value"), partial=True)
DISCORDANCE = Source(_letters("n p_b p_c"), ("power.discordance_rate", "power.share_of_gains"), partial=True)
PAIRED_VARIANCE = Source(_letters("b c n"), ("stable.paired_variance",))
PAIRED_INTERVAL = Source(
    _letters("a b c d z"),
    ("stable.paired_interval",),
    using=(
        "newcombe.reach_of_a",
        "newcombe.reach_of_b",
        "newcombe.gap_between_reaches",
        "newcombe.corrected_numerator",
        "newcombe.correlation_is_bounded",
        "stable.complement_of_correlation",
    ),
)

CONFUSION = Source(
    {cell: rf"\mathrm{{{cell.upper()}}}" for cell in ("tp", "fn", "fp", "tn")},
    tuple(f"confusion.{metric}" for metric in Metrics._fields),
    partial=True,
)
# The screen takes these formulas apart, to share them with the laboratory's page.
SCREEN = Source(
    {}, (*(f"screening.{cell}" for cell in CONFUSION.arguments), "curves.roc_auc", "curves.average_precision")
)

FUNCTIONS = {
    "wilson_interval": (WILSON, CRITICAL_VALUE),
    "wald_interval": (WALD, CRITICAL_VALUE),
    "exact_interval": (LOWER_END, UPPER_END),
    "all_success_bound": (ALL_SUCCESS,),
    "zero_failure_bound": (ZERO_FAILURE,),
    "sample_size": (SAMPLE_SIZE, CRITICAL_VALUE),
    "mcnemar_exact": (MCNEMAR_EXACT,),
    "mcnemar_chi2": (MCNEMAR_CHI2,),
    "paired_variance": (PAIRED_VARIANCE,),
    "paired_interval": (PAIRED_INTERVAL, CRITICAL_VALUE),
    "familywise_error": (FAMILYWISE_ERROR,),
    "bonferroni_z": (CRITICAL_VALUE,),
    "confusion_metrics": (CONFUSION,),
    "screen": (SCREEN, CONFUSION),
    "coverage": (MASS,),
    "mcnemar_power": (DISCORDANCE, MASS, LOWER_TAIL, UPPER_TAIL, MCNEMAR_EXACT, CRITICAL_VALUE),
}


def built_on() -> dict[str, tuple[str, ...]]:
    """The results that each public function is made from. They may in turn rest on others."""
    return {
        f"numeric.{function}": tuple(name for source in sources for name in (*source.results, *source.using))
        for function, sources in FUNCTIONS.items()
    }
