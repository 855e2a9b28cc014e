"""The names of topics and questions as headings."""

import re

# In the order of the course.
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


def title(name: str) -> str:
    """A topic's or a question's name as a heading."""
    if name in TITLES:
        return TITLES[name]
    if name.endswith("_choice"):
        return f"{title(name.removesuffix('_choice'))}: true or false"
    words = name.removeprefix("oral_").replace("_", " ")
    words = re.sub(rf"\b({'|'.join(_SPELLINGS)})\b", lambda word: _SPELLINGS[word[0]], words)
    return words[:1].upper() + words[1:]
