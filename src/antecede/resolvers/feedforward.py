"""A feed-forward network over static word embeddings (Clark and Manning 2016), trained as a ranker
or as a pair classifier.

Unlike the paper, the embeddings are the encoder's input table, the network is far smaller, and it
is also told each mention's role, entity type, number and gender.
"""

from antecede.resolvers.classic.learned import LearnedResolver
from antecede.resolvers.classic.perceptron import PerceptronScorer


class FeedforwardResolver(LearnedResolver):
    accepts = ("pair_threshold", *LearnedResolver.accepts)
    scorer = PerceptronScorer
