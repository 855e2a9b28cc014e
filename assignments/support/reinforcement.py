"""How answers to `reinforcement` are judged, and the world and the agent that `q_learning` gets."""

import numpy as np

from grader import Case, Mismatch, could_follow


def within_tolerance(got: np.ndarray, case: Case) -> bool:
    """Each value is within the case's `tol` of the optimal one, which is the evidence."""
    error, tol = np.abs(got - case.evidence).max(), case.args[-1]
    if error > 1.01 * tol:
        raise Mismatch(f"A value is {error:.3g} away from the optimal one, but tol is {tol:.3g}.")
    return True


def actions_follow_the_policy(got: np.ndarray, case: Case) -> bool:
    """Among equal rows of Q, each action is chosen about as often as the evidence says.

    The evidence is the distinct rows of Q, the number of each row of Q among them, and the actions'
    probabilities for each. A right sampler fails with a probability below 1e-12 per distinct row.
    """
    rows, numbers, policy = case.evidence
    n_actions = rows.shape[1]
    if not np.isin(got, range(n_actions)).all():
        raise Mismatch(f"Actions are whole numbers from 0 to {n_actions - 1}.")
    for number, (row, probabilities) in enumerate(zip(rows, policy, strict=True)):
        chosen = got[numbers == number].astype(int)
        counts = np.bincount(chosen, minlength=n_actions)
        if not could_follow(counts, probabilities):
            raise Mismatch(
                f"For the row {row.round(2)}, the actions have the shares "
                f"{(counts / len(chosen)).round(2)}, not about {probabilities.round(2)}."
            )
    return True


def similar_actions(got: np.ndarray, other: np.ndarray) -> bool:
    """Two samples choose each action about equally often."""
    counts = [[np.sum(got == action), np.sum(other == action)] for action in np.union1d(got, other)]
    return all(could_follow(pair, [0.5, 0.5], alpha=1e-3) for pair in counts)


def look_up(
    rewards: np.ndarray, successors: np.ndarray, ends: np.ndarray, state: int, action: int
) -> tuple[float, int, bool]:
    """One step in a world without chance, which three tables describe."""
    pair = int(state), int(action)
    return float(rewards[pair]), int(successors[pair]), bool(ends[pair])


def erratic_choice(values: np.ndarray) -> int:
    """A stand-in for exploration: an action that depends on the values, but not on chance."""
    return int(7 * np.abs(values).sum()) % np.size(values)
