"""The mention-ranking model (Durrett and Klein 2013): a softmax over a mention's candidates and
"no antecedent". Each mention is linked to its best one only.

Unlike the paper, the loss has no costs. A fixed logit for "no antecedent" does their work.
"""

from antecede.resolvers.classic.learned import LearnedResolver
from antecede.resolvers.classic.linear import LinearScorer


class MentionRankResolver(LearnedResolver):
    scorer = LinearScorer
