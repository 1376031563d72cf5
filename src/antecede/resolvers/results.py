"""From a method's scored mentions to a result: the steps that every method shares."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from antecede.core.calibration import Calibration, calibrated
from antecede.core.document import Span, Syntax
from antecede.core.resolver import Options
from antecede.core.result import Entity, Mention, Result
from antecede.encoding.text import Text
from antecede.english.names import NameIndex
from antecede.english.words import Pronoun
from antecede.resolvers.appositives import appositions, defined_terms, predications
from antecede.resolvers.cast import LIKELY, Cast, Profile, Tie
from antecede.resolvers.clustering import NONE, Clustering, Forest
from antecede.resolvers.declared import DECLARED, declare
from antecede.resolvers.dialogue import dialogue_ties
from antecede.resolvers.explaining import Explanations, ListedScores, Weigher
from antecede.resolvers.namesakes import Namesakes
from antecede.resolvers.naming import entity_name
from antecede.resolvers.owners import owners
from antecede.resolvers.scored import ScoredMention


def build_result(
    text: Text,
    syntax: Syntax,
    found: list[ScoredMention],
    options: Options,
    given: bool,
    part_names: Sequence[str] = (),
) -> Result:
    """The result of a neural method, whose scores are weighed with what the text states.

    `found` is in the order of its heads. `given` says that the caller chose these mentions.
    """
    cast = Cast(text, syntax, found, closed=given)
    clustering = _link(cast, options)
    weigher = ListedScores(
        text.document.text, cast.mentions, part_names, NONE, clustering.bars, clustering.refusals
    )
    surest_first = sorted(clustering.ties, key=lambda tie: -tie.confidence)
    ties = [_as_reported(cast, tie, options.calibration) for tie in surest_first]
    return _assemble(cast, ties, options, weigher, LIKELY)


def plain_result(cast: Cast, ties: Iterable[Tie], options: Options, weigher: Weigher) -> Result:
    """The chains of a classic method's own links. Only the user's known entities overrule them."""
    cast.profiles[:] = [Profile({}) for _ in cast.profiles]
    declared = declare(cast, options.known)
    clustering = Clustering(cast, NameIndex([]))
    for tie in declared:
        clustering.join(tie)
    usable = (tie for tie in ties if cast.dropped.isdisjoint((tie.mention, tie.antecedent)))
    clustering.offer(sorted(usable, key=lambda tie: -tie.confidence))
    return _assemble(cast, clustering.ties, options, weigher, likely=-1)


def _assemble(
    cast: Cast, made: list[Tie], options: Options, weigher: Weigher, likely: float
) -> Result:
    """An unlinked mention counts if its probability is over `likely`."""
    ties = [tie for tie in made if tie.confidence >= options.threshold]
    forest = Forest(len(cast.mentions))
    for tie in ties:
        forest.attach(tie.mention, tie.antecedent)
    back, forth = _best_ties(made)
    chosen = {
        number: tie
        for number, tie in [*forth.items(), *back.items()]
        if tie.confidence >= options.threshold
    }

    # Where two heads grew into one span, the better linked one is the mention.
    holders: dict[Span, int] = {}
    for number in sorted(
        range(len(cast.mentions)),
        key=lambda n: (
            n in cast.dropped,
            -chosen[n].confidence if n in chosen else 0,
            -cast.mentions[n].probability,
            n,
        ),
    ):
        holders.setdefault(cast.mentions[number].span, number)
    holders = dict(sorted(holders.items(), key=lambda item: (item[0][0], -item[0][1])))
    groups = defaultdict[int, list[int]](list)
    for number in holders.values():
        is_mention = number in chosen or cast.mentions[number].probability > likely
        if is_mention and number not in cast.dropped:
            groups[forest.root(number)].append(number)
    kept = [members for members in groups.values() if len(members) > 1 or options.singletons]

    mentions, document = cast.mentions, cast.text.document
    numbers = [number for members in kept for number in members]
    return Result(
        replace(document, _syntax=cast.syntax),
        tuple(_entity(cast, members, chosen) for members in kept),
        _antecedents={
            mentions[n].span: mentions[chosen[n].antecedent].span
            for n in numbers
            if n in chosen and chosen[n].mention == n
        },
        _explanations=Explanations(
            document.text, mentions, holders, back, options.threshold, weigher
        ),
    )


def _link(cast: Cast, options: Options) -> Clustering:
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
    clustering.offer([*namesakes.repeats(), *namesakes.shortenings(gendered=False), *stated])
    clustering.link_scored()
    clustering.offer(namesakes.shortenings(gendered=True))
    linked = {number for tie in clustering.ties for number in (tie.mention, tie.antecedent)}
    clustering.offer(owners(cast, linked))
    if options.scheme == "ontonotes":
        clustering.offer([*appositions(cast, linked), *predications(cast, linked)])
    clustering.offer(namesakes.distant())
    return clustering


def _as_reported(cast: Cast, tie: Tie, calibration: Calibration) -> Tie:
    """The link from the later mention to the earlier, with its calibrated confidence."""
    earlier, later = sorted((tie.antecedent, tie.mention), key=lambda n: cast.mentions[n].span)
    chance = calibrated(tie.confidence, cast.phrases[later].kind, calibration)
    return Tie(later, earlier, tie.confidence if tie.reason == DECLARED else chance, tie.reason)


def _best_ties(ties: list[Tie]) -> tuple[dict[int, Tie], dict[int, Tie]]:
    """For each mention its best link to an antecedent, and the best link to it."""
    back: dict[int, Tie] = {}
    forth: dict[int, Tie] = {}
    for tie in sorted(ties, key=lambda tie: -tie.confidence):
        back.setdefault(tie.mention, tie)
        forth.setdefault(tie.antecedent, tie)
    return back, forth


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
