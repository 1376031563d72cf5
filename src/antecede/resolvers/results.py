"""From a method's scored mentions to a result: the steps that every method shares."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace

from antecede.core.document import Span, Syntax
from antecede.core.resolver import Options
from antecede.core.result import Candidate, Entity, Mention, Result
from antecede.encoding.text import Text
from antecede.english.words import Pronoun
from antecede.resolvers.appositives import appositions, defined_terms, predications
from antecede.resolvers.cast import LIKELY, Cast, Tie
from antecede.resolvers.clustering import Clustering, Forest
from antecede.resolvers.declared import declare
from antecede.resolvers.dialogue import dialogue_ties
from antecede.resolvers.namesakes import Namesakes
from antecede.resolvers.naming import entity_name
from antecede.resolvers.owners import owners
from antecede.resolvers.scored import ScoredMention


def build_result(
    text: Text, syntax: Syntax, found: list[ScoredMention], options: Options, given: bool
) -> Result:
    """`found` is in the order of its heads. `given` says that the caller chose these mentions."""
    cast = Cast(text, syntax, found, closed=given)
    ties = [tie for tie in _link(cast, options) if tie.confidence >= options.threshold]
    forest = Forest(len(cast.mentions))
    for tie in ties:
        forest.attach(tie.mention, tie.antecedent)
    chosen = _best_ties(cast, ties)

    # Where two heads grew into one span, the better linked one is the mention.
    holders: dict[Span, int] = {}
    for number in sorted(
        set(range(len(cast.mentions))) - cast.dropped,
        key=lambda n: (
            -chosen[n].confidence if n in chosen else 0,
            -cast.mentions[n].probability,
            n,
        ),
    ):
        if number in chosen or cast.mentions[number].probability > LIKELY:
            holders.setdefault(cast.mentions[number].span, number)
    groups = defaultdict[int, list[int]](list)
    for span in sorted(holders, key=lambda span: (span[0], -span[1])):
        groups[forest.root(holders[span])].append(holders[span])
    kept = [members for members in groups.values() if len(members) > 1 or options.singletons]

    mentions = cast.mentions
    numbers = [number for members in kept for number in members]
    return Result(
        replace(text.document, _syntax=syntax),
        tuple(_entity(cast, members, chosen) for members in kept),
        _antecedents={
            mentions[n].span: mentions[chosen[n].antecedent].span
            for n in numbers
            if n in chosen and chosen[n].mention == n
        },
        _candidates={
            mentions[n].span: tuple(
                Candidate(mentions[candidate].span, score)
                for candidate, score in zip(mentions[n].candidates, mentions[n].scores, strict=True)
            )
            for n in numbers
        },
    )


def _link(cast: Cast, options: Options) -> list[Tie]:
    """What the user said comes first, then what the text states, the scores, and far names."""
    stated = [*defined_terms(cast), *dialogue_ties(cast)]
    declared = declare(cast, options.known)
    if options.scheme != "gum":  # GUM alone links dummy *it*, to the clause that it stands for.
        cast.drop(
            number
            for number, mention in enumerate(cast.mentions)
            if cast.phrases[number].pronoun == Pronoun.IT
            and cast.syntax.relations[mention.head] == "expl"
        )
    namesakes = Namesakes(cast)
    clustering = Clustering(cast, namesakes.index)
    for tie in declared:
        clustering.join(tie)
    clustering.offer([*namesakes.repeats(), *namesakes.shortenings(), *stated])
    clustering.link_scored()
    linked = {number for tie in clustering.ties for number in (tie.mention, tie.antecedent)}
    clustering.offer(owners(cast, linked))
    if options.scheme == "ontonotes":
        clustering.offer([*appositions(cast, linked), *predications(cast, linked)])
    clustering.offer(namesakes.distant())
    return clustering.ties


def _best_ties(cast: Cast, ties: list[Tie]) -> dict[int, Tie]:
    """For each mention its best link to an earlier one or, failing that, from a later one."""
    back: dict[int, Tie] = {}
    forth: dict[int, Tie] = {}
    for tie in sorted(ties, key=lambda tie: -tie.confidence):
        earlier, later = sorted((tie.antecedent, tie.mention), key=lambda n: cast.mentions[n].span)
        oriented = Tie(later, earlier, tie.confidence)
        back.setdefault(later, oriented)
        forth.setdefault(earlier, oriented)
    return forth | back


def _entity(cast: Cast, members: list[int], chosen: dict[int, Tie]) -> Entity:
    document = cast.text.document
    mentions = []
    types = Counter[str]()
    for number in members:
        found, kind = cast.mentions[number], cast.phrases[number].kind
        confidence = chosen[number].confidence if number in chosen else found.probability
        text = document.text[slice(*found.span)]
        head = document.tokens[found.head]
        mentions.append(Mention(*found.span, text, kind, confidence, _head=head))
        if found.type and found.type != "_":
            types[found.type] += 1 if kind == "pronoun" else 2
    known = next((t for n in members if (t := cast.profiles[n].traits.get("known"))), None)
    name = known or entity_name(cast, members)
    return Entity(tuple(mentions), name, max(types, key=types.__getitem__, default=None))
