"""Settings worth seeing. The first is where the page opens."""

from typing import NamedTuple


class Story(NamedTuple):
    title: str
    state: dict[str, float | str]
    moral: str


STORIES = (
    Story(
        "A decent test",
        {"separation": 30, "prevalence": 0.05, "threshold": 50, "metric": "ppv"},
        "It finds four cases in five, and clears nearly as large a share of the rest. Yet most of its flags are false.",
    ),
    Story(
        "A rare condition",
        {"separation": 40, "prevalence": 0.001, "threshold": 60, "metric": "ppv"},
        "A better test, but only one person in a thousand is affected. False alarms outnumber true ones by 75 to 1.",
    ),
    Story(
        "99% accurate, and useless",
        {"separation": 0, "prevalence": 0.01, "threshold": 100, "metric": "accuracy"},
        "Clear everybody, and you are right about 99 people in 100. You also miss every case.",
    ),
    Story(
        "Nobody flagged",
        {"separation": 30, "prevalence": 0.05, "threshold": 100, "metric": "ppv"},
        "With no positives, PPV is undefined and F1 is 0. The score ranks as well as ever, so the areas stay put.",
    ),
    Story(
        "No information",
        {"separation": 0, "prevalence": 0.2, "threshold": 50, "metric": "roc_auc"},
        "Both groups score alike. ROC-AUC is one half, while PPV and average precision equal the prevalence.",
    ),
)
