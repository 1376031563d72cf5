"""Turn TNE into partly labelled JSON Lines, for `antecede train`.

python benchmarks/tne_to_json.py DATA > tne.jsonl
"""

import gzip
import json
import sys
from pathlib import Path

# It shares its source with a GUM dev document.
LEFT_OUT = "r569"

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
        print(json.dumps(kept))
