"""Write what PyTorch makes of some texts, for TestAgainstPyTorch to compare with.

usage: reference.py {embed,ner,nli} MODEL [LOG.jsonl ...] > reference/NAME.json

The texts are those of texts.json, one over-long text, and a sample of each log.
"""

import argparse
import base64
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoModelForTokenClassification, AutoTokenizer

Case = dict[str, object]


def embed(name: str, texts: list[str]) -> Iterator[Case]:
    model = SentenceTransformer(name, device="cpu")
    for text, vector in zip(texts, model.encode(texts, normalize_embeddings=True), strict=True):
        ids = model.tokenizer(text, truncation=True, max_length=model.max_seq_length)["input_ids"]
        yield {"text": text, "ids": ids, "vector": base64.b64encode((vector * 32767).round().astype("<i2")).decode()}


def ner(name: str, texts: list[str]) -> Iterator[Case]:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForTokenClassification.from_pretrained(name)
    for text in texts:
        batch = tokenizer(text, return_tensors="pt")
        if batch["input_ids"].shape[1] <= 512:  # a longer text is windowed, which PyTorch has no one way to do
            labels = model(**batch).logits[0, 1:-1].argmax(-1)
            yield {"text": text, "ids": batch["input_ids"][0].tolist(), "labels": labels.tolist()}


def nli(name: str, texts: list[str]) -> Iterator[Case]:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
    order = [model.config.label2id[label] for label in ("entailment", "neutral", "contradiction")]
    for i, text in enumerate(texts):
        words = text.split()
        second = (texts[i - 1], " ".join(words[: len(words) * 2 // 3]), "It is false that " + text)[i % 3] or "no"
        batch = tokenizer(text, second, truncation=True, max_length=512, return_tensors="pt")
        label = model(**batch).logits[0, order].argmax()
        yield {"text": text, "second": second, "ids": batch["input_ids"][0].tolist(), "labels": [int(label)]}


def main() -> None:
    jobs = {"embed": embed, "ner": ner, "nli": nli}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("model")
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--sample", type=int, default=200, help="rows to take from each log")
    args = parser.parse_args()

    texts: list[str] = json.loads(Path(__file__).with_name("texts.json").read_text(encoding="utf-8"))
    texts += [" ".join(texts[:5] * 4), " ".join(texts * 2)]
    for log in args.logs:
        rows = [json.loads(line) for line in log.read_text(encoding="utf-8").split("\n") if line]
        texts += [row.get("input") or row["text"] for row in random.Random(0).sample(rows, min(args.sample, len(rows)))]
    with torch.inference_mode():
        cases = ",\n".join(json.dumps(case, separators=(",", ":")) for case in jobs[args.job](args.model, texts))
    sys.stdout.write(f'{{"job":"{args.job}","model":"{args.model}","cases":[\n{cases}\n]}}\n')


if __name__ == "__main__":
    main()
