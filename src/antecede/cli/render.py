"""A result as coloured text: each mention in brackets, with its entity's number."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.cli.terminal import printable
from antecede.core.document import Span
from antecede.core.result import Result

# Blue, orange, green, magenta, cyan, red, violet and olive, legible on light and on dark.
_COLOURS = (33, 166, 35, 163, 37, 160, 99, 136)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def render(result: Result, colour: bool) -> Iterator[str]:
    def paint(text: str, entity: int | None) -> str:
        if entity is None or not colour or not text:
            return text
        return f"\x1b[38;5;{_COLOURS[entity % len(_COLOURS)]}m{text}\x1b[0m"

    if result.id is not None:
        yield f"== {printable(str(result.id))} ==\n"
    # At one offset, mentions close before others open, and the inner ones close first.
    edges = sorted(
        edge
        for number, entity in enumerate(result.entities)
        for mention in entity.mentions
        for edge in (
            (mention.start, True, -mention.end, number),
            (mention.end, False, -mention.start, number),
        )
    )
    position = 0
    inside: list[int] = []
    for offset, opens, _, number in edges:
        yield paint(printable(result.text[position:offset]), inside[-1] if inside else None)
        position = offset
        if opens:
            inside.append(number)
            yield paint("[", number)
        else:
            del inside[len(inside) - 1 - inside[::-1].index(number)]
            yield paint("]" + str(number + 1).translate(_SUBSCRIPTS), number)
    yield printable(result.text[position:].rstrip()) + "\n\n"
    for number, entity in enumerate(result.entities):
        name = printable(entity.name or f"({entity.mentions[0].text})")
        count = len(entity.mentions)
        facts = [*filter(None, [entity.type]), f"{count} mention{'s' * (count > 1)}"]
        yield f"{paint(f'{number + 1:>3} {name}', number)}: {printable(', '.join(facts))}\n"
    yield "\n" if result.entities else "No entities.\n\n"
    yield from _relations(result)


def _relations(result: Result) -> Iterator[str]:
    """Those that the entities do not already show."""

    def quoted(span: Span) -> str:
        return f'"{printable(" ".join(result.text[slice(*span)].split()))}" at {span[0]}'

    lines = [
        f"{link.relation}: {quoted(link.mention)} -> {', '.join(map(quoted, link.antecedents))}\n"
        for link in result.links
        if link.relation not in ("coreference", "anaphora")
    ] + [f"non-referring: {quoted(span)}\n" for span in result.non_referring]
    yield from [*lines, "\n"] if lines else []
