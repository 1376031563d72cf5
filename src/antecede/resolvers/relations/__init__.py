"""Relations beyond identity, found after a resolver has made its entities.

A small head reads the encoder's vectors. It marks non-referring *it*, ranks a mention's neighbours
for apposition and predication, and ranks the recent entities for bridging, as Yu and Poesio (2020)
rank mentions. A split is a yes or no for the anaphor, and then for each entity. Anaphora,
cataphora and coreference follow from the entities.
"""
