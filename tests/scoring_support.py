"""Hand-built results and resolvers for the tests of scoring and evaluation."""

import re
from dataclasses import replace

from antecede import Document, Entity, Mention, Resolver, Result


def annotated(marked, id=None, genre=None, tokenised=True):
    """`[1 *Omar] sold [2 [1 his] *bike]`: a number names an entity, and a star marks a head."""
    text, opened, entities = "", [], {}
    for piece in re.split(r"(\[\d+ |\]|\*)", marked):
        if re.fullmatch(r"\[\d+ ", piece):
            opened.append([piece, len(text), None])
        elif piece == "*":
            opened[-1][2] = len(text)
        elif piece == "]":
            entity, start, head = opened.pop()
            head = None if head is None else (head, head + len(text[head:].split()[0]))
            mention = Mention(start, len(text), text[start:], _head=head)
            entities.setdefault(entity, []).append(mention)
        else:
            text += piece
    document = Document.from_tokens([text.split()]) if tokenised else Document(text)
    return Result(
        replace(document, id=id, genre=genre),
        tuple(Entity(tuple(sorted(each, key=lambda m: m.start))) for each in entities.values()),
    )


class Chain(Resolver):
    """Puts every match of a pattern, or every given mention, in one entity."""

    name = "chain"

    def __init__(self, pattern):
        self.pattern = pattern
        self.jobs = []

    def _run(self, jobs, options):
        for job in jobs:
            self.jobs.append(job)
            text = job.document.text
            spans = job.mentions or [m.span() for m in re.finditer(rf"\b({self.pattern})\b", text)]
            mentions = tuple(Mention(start, end, text[start:end]) for start, end in spans)
            yield Result(job.document, (Entity(mentions),) if len(mentions) > 1 else ())


def conllu(id, genre, *rows):
    """One sentence, from rows of a word and its MISC column."""
    rows = [(*row.split(" "), "_")[:2] for row in rows]
    text = "".join(word + " " * ("SpaceAfter=No" not in misc) for word, misc in rows).strip()
    lines = [
        f"# newdoc id = {id}",
        "# global.Entity = eid-etype-head-other",
        f"# meta::genre = {genre}",
        f"# text = {text}",
    ]
    for number, (word, misc) in enumerate(rows, 1):
        lines.append(f"{number}\t{word}\t_\tX\tX\t_\t{number - 1}\tdep\t_\t{misc}")
    return "\n".join(lines) + "\n\n"


OMAR = ("Omar Entity=(e1)", "sold", "his Entity=(e1)", "bike SpaceAfter=No", ".")
IDA = ("Ida Entity=(e2)", "knew", "she Entity=(e2)", "saw", "Omar Entity=(e3)|SpaceAfter=No", ".")
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "g1\tOmar met Karl and he left.\the\t18\tOmar\t0\tTRUE\tKarl\t9\tFALSE\t-\n"
    "g2\tIda met Anna and she left.\tshe\t17\tIda\t0\tTRUE\tAnna\t8\tFALSE\t-\n"
)
