"""A muteval config in which goldset judges the answers: `muteval run --config muteval_config.py`.

It mutates prompt.txt. Replace `run` with a call to your assistant, or set OPENAI_BASE_URL and OPENAI_API_KEY.
"""

import json
import os
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

from muteval import MutEvalConfig

# muteval passes on the answer's text alone, so these kinds are left out.
NOT_IN_TEXT = {"tool_called", "tool_order", "final_state", "max_seconds", "max_cost"}


def goldset(*args: str, stdin: str = "") -> str:
    return subprocess.check_output(["goldset", *args], input=stdin, encoding="utf-8")


def golden_cases() -> list[Any]:
    cases = [json.loads(line) for line in goldset("export", "--format", "jsonl", "--only", "cases").splitlines()]
    for case in cases:
        case["assertions"] = [assertion for assertion in case["assertions"] if NOT_IN_TEXT.isdisjoint(assertion)]
    return [case for case in cases if case["assertions"]]


def run(prompt: str, case: Any) -> str:
    documents = [document["text"] for document in case.get("context", [])]
    messages = [
        {"role": "system", "content": "\n\n".join([prompt, *documents])},
        *({"role": turn["role"], "content": turn["content"]} for turn in case.get("history", [])),
        {"role": "user", "content": case["input"]},
    ]
    request = urllib.request.Request(
        os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1") + "/chat/completions",
        json.dumps({"model": "gpt-4o-mini", "messages": messages}).encode(),
        {"Content-Type": "application/json", "Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]},
    )
    with urllib.request.urlopen(request) as response:
        return str(json.load(response)["choices"][0]["message"]["content"])


def contract(output: str, case: Any) -> bool:
    return bool(json.loads(goldset("judge", stdin=json.dumps({"case": case, "output": output})))["pass"])


config = MutEvalConfig(prompt=Path("prompt.txt").read_text("utf-8"), cases=golden_cases(), run=run, evals=[contract])
