"""The best one-to-one pairing of two sets, in memory that follows the number of possible pairs."""

from collections import Counter
from collections.abc import Mapping

Pair = tuple[int, int]

MAX_DENSE_CELLS = 4_000_000


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """The pairs of greatest total weight that share no row or column. Weights are positive."""
    rows = Counter(row for row, _ in weights)
    columns = Counter(column for _, column in weights)
    unopposed: list[Pair] = []
    contested: list[Pair] = []
    for row, column in weights:
        (unopposed if rows[row] == columns[column] == 1 else contested).append((row, column))
    if not contested:
        return unopposed
    chosen = _solve(contested, [weights[pair] for pair in contested])
    return unopposed + [pair for pair, taken in zip(contested, chosen, strict=True) if taken]


def _solve(pairs: list[Pair], weights: list[float]) -> list[bool]:
    import numpy as np
    from scipy import optimize, sparse

    rows, columns = (np.unique(side, return_inverse=True)[1] for side in zip(*pairs, strict=True))
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    if height * width <= MAX_DENSE_CELLS:
        table = np.zeros((height, width))
        table[rows, columns] = weights
        taken = np.zeros((height, width), dtype=bool)
        taken[optimize.linear_sum_assignment(table, maximize=True)] = True
        return list(taken[rows, columns])
    # Every vertex of the bipartite matching polytope is a matching, so the linear program is exact.
    uses = sparse.coo_array(
        (np.ones(2 * len(pairs)), (np.r_[rows, height + columns], np.tile(range(len(pairs)), 2)))
    )
    solution = optimize.linprog(
        -np.array(weights), A_ub=uses, b_ub=np.ones(height + width), method="highs-ds"
    )
    return list(solution.x > 0.5)
