"""Small files of Winograd schemas."""

import json

TWINS = [
    ("Ana thanked Ida because _ had helped so much.", "Ana", "Ida", "2"),
    ("Ana thanked Ida because _ had learnt so much.", "Ana", "Ida", "1"),
    ("The cat chased the mouse until the _ hid in a hole.", "cat", "mouse", "2"),
]


def winogrande(rows=TWINS, ids=("a-1", "a-2", "b-1")):
    keys = ("sentence", "option1", "option2", "answer")
    records = [dict(zip(keys, row, strict=True)) for row in rows]
    for record, id in zip(records, ids, strict=False):
        record["qID"] = id
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def wsc(*schemas):
    """A schema is the text before and after "she", and the letter of Zoë or Ida."""
    body = "".join(
        f"<schema><text><txt1>\n{before}</txt1><pron> she </pron><txt2>{after}\n</txt2></text>"
        "<quote><pron>she</pron></quote><answers><answer> Zoë </answer><answer>Ida</answer>"
        f"</answers><correctAnswer> {letter}. </correctAnswer></schema>\n"
        for before, after, letter in schemas
    )
    return f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<collection>\n{body}</collection>\n'
