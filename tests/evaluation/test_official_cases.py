import json
import warnings
from dataclasses import asdict

import pytest

import antecede


def test_every_case_agrees_with_the_official_scorers(data):
    folder = data / "scorer-cases"
    cases = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    wrong = []
    for case in cases:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", antecede.AntecedeWarning)
            scores = antecede.score(
                folder / case["key"],
                folder / case["response"],
                match=case["match"],
                singletons=case["singletons"],
            )
        wrong += [
            (case["response"], case["singletons"], name)
            for name, expected in case["scores"].items()
            if asdict(getattr(scores, name)) != pytest.approx(expected, abs=0.0002)
        ]
    assert cases
    assert wrong == []
