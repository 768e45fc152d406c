"""Time Presidio on each record's input and output, on every core, and print the result as JSON.

usage: presidio_redact.py {patterns,model} LOG

With patterns, it has its pattern recognizers and spaCy's tokenizer alone. With model, it has its defaults.
The clock starts once it is loaded and warm.
"""

import json
import multiprocessing
import os
import sys
import time

import spacy
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from presidio_anonymizer import AnonymizerEngine

BATCH = 100


def engine(kind: str) -> AnalyzerEngine:
    if kind == "model":
        return AnalyzerEngine()
    tokenizer = SpacyNlpEngine()
    tokenizer.nlp = {"en": spacy.blank("en")}
    patterns = AnalyzerEngine(nlp_engine=tokenizer)
    patterns.registry.remove_recognizer("SpacyRecognizer")
    return patterns


analyzer, anonymizer = BatchAnalyzerEngine(engine(sys.argv[1])), AnonymizerEngine()


def redact(texts: list[str]) -> list[str]:
    findings = analyzer.analyze_iterator(texts, language="en", batch_size=BATCH)
    return [anonymizer.anonymize(text, found).text for text, found in zip(texts, findings, strict=True)]


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as log:
        texts = [record[field] for record in map(json.loads, log) for field in ("input", "output")]
    redact([*texts[:10], "Write to someone@example.org."])
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
        start = time.perf_counter()
        pool.map(redact, [texts[i : i + BATCH] for i in range(0, len(texts), BATCH)])
        print(json.dumps({"seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
