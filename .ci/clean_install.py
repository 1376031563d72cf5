"""Build the wheel, install it where there is no PyTorch, and resolve a text from another folder."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder):
    """Make the environment `folder/env`, and return it and the wheel."""
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/python", "-m", "pip", "install", "--quiet", wheel)
    return folder / "env", wheel


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment, wheel = install(folder)
        assert not list(environment.glob("lib/*/site-packages/torch"))
        (folder / "note.txt").write_text("Omar repaired his bicycle.", encoding="utf-8")
        resolve = environment / "bin/antecede", "resolve", "note.txt"
        for model in ("word-level", "fast", "hobbs"):
            (entity,) = json.loads(run(*resolve, "-m", model, cwd=folder))["entities"]
            assert [mention["text"] for mention in entity["mentions"]] == ["Omar", "his"]
        assert "<script" in run(*resolve, "--to", "html", cwd=folder)
        wheel_size = wheel.stat().st_size / 1e6
        size = int(run("du", "-sk", environment).split()[0]) * 1024 / 1e6
    print(f"The wheel ({wheel_size:.1f} MB) works in a clean environment ({size:.0f} MB).")


if __name__ == "__main__":
    main()
