"""Schemathesis finds no server error, and no answer that the OpenAPI document does not allow."""

import subprocess
import sys

import pytest

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
]

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("game", "started"), [("calvinball", True), ("nerds-unite", True), ("nerdball", False)]
)
def test_the_api_keeps_to_its_document(server, tmp_path, game, started):
    host, _ = server.table(game, people=2, start=started)
    config = tmp_path / "schemathesis.toml"
    config.write_text(f'[parameters]\n"path.table" = "{host.table}"\n')
    # Left in, these would soon leave nothing to test. They get a run of their own, last.
    ending = "^(delete_table|remove_seat|close)$"
    for selection in ("--exclude-operation-id-regex", "--include-operation-id-regex"):
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run"),
                *(f"{server.url}/api/openapi.json", selection, ending),
                *("--header", f"Authorization: Bearer {host.token}"),
                *("--checks", ",".join(CHECKS), "--phases", "coverage,fuzzing"),
                *("--max-examples", "15", "--generation-deterministic"),
                *("--suppress-health-check", "all"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        assert "generated" in run.stdout
