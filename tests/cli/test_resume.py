import json
import shutil
import signal
import time
from pathlib import Path

import corpus_support
import pytest
from corpus_support import numbered, start

from antecede.cli.layout import Layout
from antecede.models.catalogue import model_folder

run = corpus_support.run


@pytest.fixture
def interrupted(run, monkeypatch):
    """Runs a command, and presses Ctrl-C once it has written two pieces."""
    Path("in.jsonl").write_text(numbered(1) + "{broken\n" + numbered(4, start=1))
    whole = Layout.pieces

    def pieces(*arguments):
        source = whole(*arguments)
        yield next(source)
        yield next(source)
        raise KeyboardInterrupt

    def interrupted(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Layout, "pieces", pieces)
            status, _, err = run(*arguments)
        assert (status, "--resume" in err) == (130, True)

    return interrupted


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("resolve", "out.jsonl"),
        ("resolve", "out.jsonl.gz"),
        ("resolve", "out.jsonlines"),
        ("rewrite", "out.txt"),
    ],
)
def test_a_resumed_run_has_the_bytes_and_status_of_a_whole_one(run, interrupted, command, name):
    job = [command, "in.jsonl", "--keep-going", "-o"]
    assert run(*job, f"whole-{name}").status == 1
    interrupted(*job, name)
    assert not Path(name).exists()
    (data,) = Path().glob(".*.part/output")
    with data.open("ab") as stream:
        stream.write(b'{"id": "half a rec')
    status, _, err = run(*job, name, "--resume", "--threads", "1")
    assert (status, "Resuming" in err, "1 of 6 records" in err) == (1, True, True)
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()
    assert not list(Path().glob(".*"))


def test_a_run_that_a_bad_record_stopped_can_go_on(run):
    Path("in.jsonl").write_text(numbered(2) + "{broken\n" + numbered(1))
    Path("out.jsonl").write_text("old")
    assert run("resolve", "in.jsonl", "-o", "out.jsonl").status == 1
    assert Path("out.jsonl").read_text() == "old"
    err = run("resolve", "in.jsonl", "-o", "out.jsonl", "--resume", "--keep-going").err
    assert "after record 2" in err
    assert Path("out.jsonl").read_text() == run("resolve", "in.jsonl", "--keep-going").out


@pytest.mark.parametrize("change", ["inputs", "model", "options", "damaged"])
def test_resume_refuses_another_job(run, interrupted, change):
    job = ["rewrite", "in.jsonl", "--keep-going", "-o", "out.jsonl"]
    interrupted(*job)
    if change == "inputs":
        Path("in.jsonl").write_text(Path("in.jsonl").read_text().replace("Omar", "Karl"))
    elif change == "model":
        manifest = Path(shutil.copytree(model_folder("word-level"), "model"), "manifest.json")
        manifest.write_text(manifest.read_text() + " ")
    elif change == "damaged":
        next(Path().glob(".*.part/output")).write_text("")
    extra = {"model": ["-m", "model"], "options": ["--skip-named"]}.get(change, [])
    status, _, err = run(*job, *extra, "--resume")
    assert (status, change in err, Path("out.jsonl").exists()) == (1, True, False)
    assert "again" in run(*job).err
    assert Path("out.jsonl").read_text() == run(*job[:3]).out


def test_resume_with_nothing_to_resume_starts_the_run(run):
    Path("in.jsonl").write_text(numbered(1))
    assert run("resolve", "in.jsonl", "-o", "out.jsonl", "--resume").status == 0
    assert json.loads(Path("out.jsonl").read_text())["id"] == 0


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")
def test_a_killed_process_keeps_others_out_and_then_is_resumed(run):
    Path("in.jsonl").write_text(numbered(100))
    job = ["resolve", "in.jsonl", "-o", "out.jsonl"]
    with start(*job, "--threads", "1") as process:
        while not list(Path().glob(".*.part/state.json")):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        second = run(*job)
        process.kill()
    assert "Another run" in second.err
    assert not Path("out.jsonl").exists()
    assert "Resuming" in run(*job, "--resume").err
    assert Path("out.jsonl").read_text() == run(*job[:2]).out
