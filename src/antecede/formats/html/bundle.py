"""Joins the drawing modules into one script, for pages that can load no file.

The modules then share one scope. So they keep their top-level names apart, import by name on a
single line, and export only declarations.
"""

from __future__ import annotations

import json
import re
import zlib
from functools import cache
from pathlib import Path

DRAWING = Path(__file__).with_name("drawing")
STYLES = ("theme.css", "sheet.css", "panels.css")

_IMPORT = re.compile(r'^import \{.*\} from "\./([\w.]+)";\n', re.MULTILINE)
_NEEDLESS = re.compile(r"^export |^ *//.*\n|^ +", re.MULTILINE)


def asset(name: str) -> str:
    return (DRAWING / name).read_text(encoding="utf-8")


@cache
def bundle() -> tuple[str, str]:
    """The name of the element that draws a result, and the script that defines it.

    The name follows the code, since one notebook may hold the outputs of several releases.
    """
    modules: dict[str, str] = {}
    _gather("embedded.js", modules)
    style = _NEEDLESS.sub("", "".join(map(asset, (*STYLES, "embedded.css"))))
    code = _NEEDLESS.sub("", "".join(modules.values()))
    tag = f"antecede-result-{zlib.crc32((code + style).encode()):08x}"
    return (
        tag,
        f'(() => {{\n"use strict";\n{code}defineResult("{tag}", {json.dumps(style)});\n}})();',
    )


def _gather(name: str, modules: dict[str, str]) -> None:
    if name not in modules:
        source = asset(name)
        for needed in _IMPORT.findall(source):
            _gather(needed, modules)
        modules[name] = _IMPORT.sub("", source)
