import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "lunchtable"]
DECLINED = (
    "calvinball resolve --ball 30 --action 1 --rule 4 --distance 15"
    " --direction tails --possession heads --declined"
)


def test_help_lists_every_command(lunchtable):
    listed = lunchtable("--help").out.partition("Commands:")[2]
    for name in ("bot", "calvinball", "db", "deck", "odds", "play", "serve", "simulate", "verify"):
        assert f"\n  {name} " in listed


def test_an_argument_s_help_is_shown(lunchtable):
    assert "A game's JSON export" in lunchtable("verify", "--help").out


def test_the_version_is_the_installed_one(lunchtable):
    assert lunchtable("--version")[:2] == (0, f"lunchtable {version('lunchtable')}\n")


@pytest.mark.parametrize("arguments", [["dance"], ["odds", "dance"]])
def test_an_unknown_command_is_named(lunchtable, arguments):
    ran = lunchtable(*arguments)
    assert (ran.code, "dance" in ran.err) == (2, True)


@pytest.mark.parametrize("arguments", ["--help", DECLINED])
def test_quick_commands_import_nothing_heavy(arguments):
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"jinja2", "joblib", "pydantic", "rich", "sqlalchemy", "starlette"}


def test_output_survives_a_narrow_encoding():
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run([*COMMAND, *DECLINED.split()], capture_output=True, env=narrow)
    assert (ran.returncode, b"Boogy 25-Q" in ran.stdout) == (0, True)


def test_a_closed_standard_input_reads_as_empty():
    ran = subprocess.run(
        [*COMMAND, "deck", "check", "-"], capture_output=True, preexec_fn=lambda: os.close(0)
    )
    assert (ran.returncode, b"Traceback" in ran.stderr) == (2, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, "deck", "export"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr.count(b"\n"), b"No space" in ran.stderr) == (2, 1, True)
