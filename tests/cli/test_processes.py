"""What only a real process shows: terminals, pipes and signals."""

import json
import os
import select
import signal
from contextlib import suppress

import pytest
from corpus_support import lines, numbered, start

pty = pytest.importorskip("pty")
HOSTILE = "\x1b]0;title\x07\x9b2J"
RECORD = {"id": HOSTILE, "sentences": [["Omar", "hurt", "himself", "."], [HOSTILE]]}


def on_terminal(*arguments, streams=("stdout", "stderr"), **variables):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""} | variables
    shown = b""
    with start(*arguments, env=environment, **dict.fromkeys(streams, theirs)) as process:
        os.close(theirs)
        with suppress(OSError):
            while data := os.read(ours, 4096):
                shown += data
    os.close(ours)
    assert process.returncode == 0
    return shown.decode()


def answer(process, record):
    process.stdin.write(record.encode())
    process.stdin.flush()
    assert select.select([process.stdout], [], [], 60)[0], "The answer waits for more input."
    return json.loads(process.stdout.readline())


@pytest.fixture
def file(tmp_path):
    (tmp_path / "in.jsonl").write_text(lines(RECORD))
    return tmp_path / "in.jsonl"


def test_a_terminal_gets_colours_and_none_of_the_texts_commands(file):
    shown = on_terminal("resolve", file)
    assert "\x1b[38;5;33mOmar\x1b[0m" in shown
    assert not any(command in shown for command in ("\x1b]", "\x07", "\x9b"))


@pytest.mark.parametrize("job", [["resolve"], ["rewrite"], ["rewrite", "--to", "text"]], ids=str)
def test_without_colours_no_control_character_reaches_a_terminal(file, job):
    shown = on_terminal(*job, file, NO_COLOR="1")
    assert "Omar" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_progress_shows_on_a_terminal_and_gives_the_cursor_back(file):
    file.write_text(numbered(20))
    shown = on_terminal("resolve", file, "-o", file.with_name("out.jsonl"), streams=["stderr"])
    assert "20 of 20 records" in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")


def test_a_long_documents_bar_is_gone_before_its_result(file):
    file.write_text(lines({"sentences": [["Omar", "left", "." * 200]] * 100}))
    shown = on_terminal("resolve", file)
    assert shown.rindex("Resolving") < shown.rindex("\x1b[?25h") < shown.index("Omar")


def test_each_record_is_answered_before_the_next_and_ctrl_c_is_quiet():
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("resolve", "--threads", "2", "--keep-going", preexec_fn=heed_ctrl_c) as process:
        assert answer(process, numbered(1))["id"] == 0
        assert answer(process, "{broken\n")["line"] == 2
        assert answer(process, numbered(1, start=1))["id"] == 1
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert len(process.stderr.readlines()) == 1


def test_a_closed_pipe_ends_the_run_quietly():
    with start("resolve") as process:
        answer(process, numbered(1))
        process.stdout.close()
        process.stdin.write(numbered(1).encode())
        process.stdin.flush()
        assert process.wait(60) == 1
        assert process.stderr.read() == b""


def test_appending_to_an_input_is_refused(file):
    with file.open("ab") as output, start("resolve", file, stdout=output) as process:
        assert process.wait(60) == 2
    assert file.read_text() == lines(RECORD)
