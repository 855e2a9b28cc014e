"""The topics in the course's order, each with the student's standing in it."""

from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from question_bank.catalogue import Kind
from question_bank.practice.schedule import Standing, standings
from question_bank.practice.study import Study

TITLES = {
    "probability": "Probability",
    "bayes": "Bayes decisions",
    "evaluation": "Evaluation",
    "projections": "Projections",
    "kernels": "Kernels",
    "svm": "Support vector machines",
    "regression": "Regression",
    "probabilistic_regression": "Probabilistic regression",
    "ensembles": "Trees and ensembles",
    "networks": "Neural networks",
    "mixtures": "Mixtures and EM",
    "clustering": "Clustering",
    "experts": "Products of experts",
    "explanation": "Explanation",
    "reinforcement": "Reinforcement learning",
}

_ACRONYMS = "cca em gmm gmr gp kl lrp mlp pca qp rbm roc svm svr vc xor"
_NAMES = "AdaBoost Bayes Bayesian Bellman Fisher Gaussian Gibbs Gram Hoeffding Jensen Lagrange"
_MORE_NAMES = "Lagrangian ReLU Shapley Taylor E M Q"
_SPELLINGS = {w.lower(): w for w in f"{_ACRONYMS.upper()} {_NAMES} {_MORE_NAMES}".split()}
_SPELLINGS |= {"kmeans": "k-means", "choice": "concepts"}


@dataclass(frozen=True)
class Topic:
    name: str
    questions: list[Standing]

    @property
    def mastery(self) -> float:
        """A question that was never tried counts as zero."""
        return fmean(question.mastery for question in self.questions)

    @property
    def seen(self) -> int:
        return sum(question.reviews > 0 for question in self.questions)

    @property
    def due(self) -> int:
        return sum(question.is_due for question in self.questions)


def topics(study: Study) -> dict[str, Topic]:
    """Those that have questions. Within a topic, questions go by kind, oral ones last."""
    grouped: dict[str, list[Standing]] = {name: [] for name in TITLES}
    for each in sorted(standings(study).values(), key=lambda s: get_args(Kind).index(s.entry.kind)):
        grouped.setdefault(each.entry.topic, []).append(each)
    return {name: Topic(name, questions) for name, questions in grouped.items() if questions}


def title(name: str) -> str:
    """A topic's or a question's name as a heading."""
    words = " ".join(_SPELLINGS.get(word, word) for word in name.removeprefix("oral_").split("_"))
    return TITLES.get(name) or words[:1].upper() + words[1:]
