"""A pytest test for each golden case and scenario. Copy it into your repository, and set COMMAND."""

import functools
import json
import subprocess
from typing import Any

import pytest

COMMAND = "python3 adapter.py"


def goldset(*args: str) -> str:
    """Return what goldset prints. It prints nothing if it cannot run, or if the gate fails."""
    done = subprocess.run(["goldset", *args], capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        raise RuntimeError(done.stderr)
    return done.stdout


@functools.cache
def report() -> Any:
    return json.loads(goldset("run", "--exec", COMMAND, "--json"))


def pytest_generate_tests(metafunc: Any) -> None:
    if "case_id" in metafunc.fixturenames:
        lines = goldset("export", "--format", "jsonl").splitlines()
        metafunc.parametrize("case_id", [json.loads(line)["id"] for line in lines])


def test_case(case_id: str) -> None:
    [case] = [case for case in report()["cases"] if case["id"] == case_id]
    if case["status"] != "passed":
        pytest.fail(json.dumps({key: case[key] for key in ("input", "failures", "file")}, indent=2), pytrace=False)


def test_holdout() -> None:
    """A locked holdout has only a total."""
    assert report().get("holdout", {}).get("failed", 0) == 0
