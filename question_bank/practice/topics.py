"""The topics in the course's order, each with the student's standing in it."""

import re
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

_SPELLED = """
    AdaBoost Bayes Bayesian Bellman CCA E-step EM Fisher Gaussian Gibbs GMM GMR GP Gram Hoeffding
    Jensen KL Lagrange Lagrangian LRP M-step MDP MLP PCA Q-learning QP RBM ReLU ROC Shapley
    Student-t SVM SVR Taylor VC XOR
"""
_SPELLINGS = {word.lower().replace("-", " "): word for word in _SPELLED.split()}
_SPELLINGS |= {"kmeans": "k-means"}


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
    if name in TITLES:
        return TITLES[name]
    if name.endswith("_choice"):
        return f"{title(name.removesuffix('_choice'))}: true or false"
    words = name.removeprefix("oral_").replace("_", " ")
    words = re.sub(rf"\b({'|'.join(_SPELLINGS)})\b", lambda word: _SPELLINGS[word[0]], words)
    return words[:1].upper() + words[1:]
