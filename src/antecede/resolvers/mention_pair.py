"""The mention-pair model (Soon et al. 2001): a classifier says of each pair whether it corefers.

Every pair above a threshold is linked, and entities are the transitive closure. Unlike the paper,
the classifier is logistic regression, and it learns from all pairs within reach.
"""

from antecede.resolvers.classic.learned import LearnedResolver
from antecede.resolvers.classic.linear import LinearScorer


class MentionPairResolver(LearnedResolver):
    accepts = ("pair_threshold", *LearnedResolver.accepts)
    scorer = LinearScorer
