"""Runs the job on local Spark, and compares what goldset ingests with a run on one machine."""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

JOB = Path(__file__).with_name("sample_logs.py")
FLAGS = ("thumbs_down", "escalated", "error", "safety")
RARE = "is the zeppelin insured"
CALLS = [{"name": "find", "args": {"n": 9007199254740993}, "result": {"due": "May"}}]
Record = dict[str, Any]


def write_log(folder: Path) -> None:
    """Write skewed traffic in three files, with the spellings and the PII of a real log."""
    rng = random.Random(0)
    rows: list[Record] = [{"question": RARE}]
    for i in range(6000):
        topic = rng.choices(["renew", "return", "取消"], [6, 3, 1])[0]
        row: Record = {"id": i, "prompt": f"{topic} loan {rng.randrange(600)}\nuser{i}@example.org"}
        if rng.random() < 0.02:
            row[rng.choice(["is_escalated", "tool_error", "flagged", "downvote"])] = "TRUE"
        if rng.random() < 0.1:
            row["history"] = [{"role": "user", "content": "hello"}, {"role": "assistant", "tool_calls": CALLS}]
        if rng.random() < 0.1:
            row |= {"contexts": [{"id": "kb", "text": "Loans last a month."}], "vars": {"plan": "gold"}}
        row["tool_calls"] = CALLS
        rows.append(row | {"cost": rng.randrange(100) / 8, "count": rng.choice([1, 1, 1, 4])})
    folder.mkdir()
    for part in range(3):
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows[part::3])
        (folder / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")


def run_job(*args: str | Path) -> subprocess.CompletedProcess[str]:
    """Run the job as a user would."""
    options = ["--master", "local[2]", "--conf", "spark.ui.enabled=false"]
    options += ["--conf", "spark.driver.host=127.0.0.1", "--conf", "spark.sql.shuffle.partitions=4"]
    submit = Path(sys.executable).with_name("spark-submit")
    env = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"}
    return subprocess.run([submit, *options, JOB, *args], env=env, capture_output=True, text=True, check=False)


def ingested(log: Path) -> list[Record]:
    """Return the entries of a new workspace that has ingested the log."""
    with tempfile.TemporaryDirectory() as repo:
        config = Path(repo, "gitconfig")
        config.write_text("[user]\nname = Tester\nemail = tester@example.test\n")
        env = {"PATH": os.environ["PATH"], "HOME": repo, "GIT_CONFIG_GLOBAL": str(config)}
        commands: list[list[str]] = [["init"], ["ingest", str(log)], ["entries"]]
        outputs = [subprocess.check_output(["goldset", *c], cwd=repo, env=env) for c in commands]
    return [json.loads(line) for line in outputs[-1].splitlines()]


def totals(records: list[Record]) -> dict[str, Record]:
    """Return each conversation's count, signals and highest cost."""
    merged: dict[str, Record] = {}
    for record in records:
        question = [record.get(key) for key in ("input", "history", "context", "vars")]
        total = merged.setdefault(json.dumps(question), {})
        total["count"] = total.get("count", 0) + record["count"]
        total["tool_calls"] = record.get("tool_calls")
        for name, value in record["signals"].items():
            total[name] = max(total.get(name, value), value)
    return merged


def shares(records: list[Record]) -> Counter[str]:
    """Return the traffic of each first word."""
    return Counter(r["input"].split()[0] for r in records for _ in range(r["count"]))


class JobTest(unittest.TestCase):
    """The job, end to end."""

    def setUp(self) -> None:
        """Write the log."""
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log, self.out = self.root / "log", self.root / "out"
        write_log(self.log)

    def through_spark(self, size: int) -> list[Record]:
        """Return what goldset ingests from the job's output."""
        done = run_job(self.log, "--out", self.out, "--size", str(size))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return ingested(self.out)

    def test_without_sampling_counts_and_signals_match(self) -> None:
        """Nothing is lost, and each conversation is one record."""
        merged, direct = self.through_spark(0), totals(ingested(self.log))
        self.assertEqual(totals(merged), direct)
        self.assertEqual(len(merged), len(direct))
        parts = subprocess.check_output(["gzip", "-dc", *self.out.glob("*.gz")])
        self.assertNotIn(b"example.org", parts)

    def test_a_sample_keeps_failures_rare_traffic_and_shares(self) -> None:
        """The sample is small, and still tells the truth about the traffic."""
        sampled, direct = self.through_spark(300), ingested(self.log)
        self.assertLess(len(sampled), len(totals(direct)) / 2)
        self.assertIn(RARE, [record["input"] for record in sampled])
        failures = {k: t for k, t in totals(direct).items() if any(t[flag] for flag in FLAGS)}
        self.assertGreater(len(failures), 50)
        self.assertEqual({k: t for k, t in totals(sampled).items() if k in failures}, failures)
        for topic, count in shares(direct).items():
            self.assertAlmostEqual(shares(sampled)[topic] / count, 1, delta=0.3)

    def test_a_broken_line_fails_the_job(self) -> None:
        """A record is never dropped in silence."""
        (self.log / "cut.jsonl").write_text('{"input": "cut of')
        done = run_job(self.log, "--out", self.out)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("cut off", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
