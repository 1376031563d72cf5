"""`antecede ask`."""

import json
import re
import sys
from typing import Annotated

import typer

from antecede.api import load
from antecede.cli import options
from antecede.cli.terminal import printable
from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Mention
from antecede.formats.decoding import decode

_LISTED = 8
_BESIDE = 25


def ask(
    text: Annotated[str, typer.Argument(help="The text itself, or - for standard input.")],
    mention: Annotated[str, typer.Option(metavar="WORD", help="The word or words to ask about.")],
    occurrence: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Which use of them, counted from 1.")
    ] = None,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Drop answers of lower confidence.")
    ] = 0.5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answers as JSON.")] = False,
    model: options.Model = "question",
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    device: options.Device = options.DeviceChoice.cpu,
    encoder: options.EncoderFolder = None,
) -> None:
    """Say which spans of a text refer to the same thing as one mention."""
    from antecede.resolvers.question import QuestionResolver

    if text == "-":
        text = decode(sys.stdin.buffer.read(), "standard input")
    with options.usage_errors():
        start, end = _locate(text, mention, occurrence)
    resolver = load(model, device=device.value, encoder=encoder)
    if not isinstance(resolver, QuestionResolver):
        raise typer.BadParameter(
            f"The model {printable(model)} answers no questions. Use question, or a folder that "
            "`antecede train -m question` wrote."
        )
    answers = resolver.ask(text, (start, end), scheme=scheme.scheme, threshold=threshold)
    if as_json:
        asked = {"start": start, "end": end, "text": text[start:end]}
        print(json.dumps({"mention": asked, "answers": list(map(_record, answers))}))
        return
    for answer in answers:
        print(f"{answer.confidence:.2f}  {answer.start}-{answer.end}  {_line(answer.text)}")
    if not answers:
        print(f"Nothing near it corefers with {_line(text[start:end])}.")


def _locate(text: str, mention: str, occurrence: int | None) -> Span:
    """Whole words, in any case, with any white space between them."""
    pattern = r"\s+".join(map(re.escape, mention.split()))
    uses = [use.span() for use in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)]
    if not pattern or not uses:
        raise AntecedeError(
            f"The text does not have {mention!r}. Give --mention whole words of the text. "
            "To ask about a file, give - as the text, and the file as standard input."
        )
    if (occurrence or 1) <= len(uses) and (occurrence or len(uses) == 1):
        return uses[(occurrence or 1) - 1]
    listed = [
        f"{number}: {_line(f'{text[max(a - _BESIDE, 0) : a]}[{text[a:b]}]{text[b : b + _BESIDE]}')}"
        for number, (a, b) in enumerate(uses[:_LISTED], 1)
    ]
    times = "once" if len(uses) == 1 else f"{len(uses)} times"
    advice = f"The text has {mention!r} {times}. Pick one with --occurrence N."
    raise AntecedeError("\n".join([advice, *listed, *["..."] * (len(uses) > _LISTED)]))


def _line(text: str) -> str:
    return printable(" ".join(text.split()))


def _record(answer: Mention) -> dict[str, object]:
    place = {"start": answer.start, "end": answer.end, "text": answer.text}
    return place | {"kind": answer.kind, "confidence": round(answer.confidence or 0, 4)}
