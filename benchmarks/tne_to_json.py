"""Turn TNE into partly labelled JSON Lines, for `antecede train`.

python benchmarks/tne_to_json.py DATA > tne.jsonl
python benchmarks/tne_to_json.py DATA --links > tne-links.jsonl

`--links` adds, as bridging, each relation *of* that the text leaves unsaid.
"""

import gzip
import json
import re
import sys
from pathlib import Path

# It shares its source with a GUM dev document.
LEFT_OUT = "r569"
_OWNED = re.compile(r"(?:my|our|your|his|her|its|their)\b|.*['’]s ", re.IGNORECASE)


def unsaid_links(record, spans):
    text, antecedents = record["text"], {}
    for relation in record["np_relations"]:
        anchor, other = (tuple(spans[relation[end]].values()) for end in ("anchor", "complement"))
        is_said = text.startswith(" of ", anchor[1]) or _OWNED.match(text[slice(*anchor)])
        if relation["preposition"] == "of" and other[1] <= anchor[0] and not is_said:
            antecedents.setdefault(anchor, []).append(other)
    return [
        {"mention": span, "antecedents": sorted(others), "relation": "bridging"}
        for span, others in antecedents.items()
    ]


for path in sorted(Path(sys.argv[1], "tne").glob("*.jsonl.gz")):
    for line in gzip.decompress(path.read_bytes()).splitlines():
        record = json.loads(line)
        if record["id"] == LEFT_OUT:
            continue
        phrases = record["nps"].values() if isinstance(record["nps"], dict) else record["nps"]
        spans = {
            phrase["id"]: {"start": phrase["first_char"], "end": phrase["last_char"]}
            for phrase in phrases
        }
        entities = [{"mentions": [spans[name] for name in c["members"]]} for c in record["coref"]]
        kept = {"id": record["id"], "text": record["text"], "entities": entities, "partial": True}
        if "--links" in sys.argv:
            kept["links"] = unsaid_links(record, spans)
        print(json.dumps(kept))
