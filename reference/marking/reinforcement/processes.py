"""Small random Markov decision processes."""

from numpy.random import Generator

from reference.arrays import Array, Matrix
from reference.marking import draws


def process(rng: Generator, s: int, a: int) -> tuple[Array, Matrix]:
    """(P, R), where each action has few likely outcomes, and some states pay better than others."""
    P = rng.dirichlet([0.3] * s, (s, a))
    return P, rng.normal(rng.normal(0.5, 2, (s, 1)), 1, (s, a))


def unequal(rng: Generator) -> tuple[Array, Matrix]:
    """A process with other numbers of states and actions."""
    return process(rng, *draws.sizes(rng, (3, 5), (2, 4)))


def square(rng: Generator) -> tuple[Array, Matrix]:
    """A process with as many actions as states, in which a swapped axis raises no error."""
    s = int(rng.integers(3, 5))
    return process(rng, s, s)


def discount(rng: Generator) -> float:
    return rng.uniform(0.6, 0.9)
