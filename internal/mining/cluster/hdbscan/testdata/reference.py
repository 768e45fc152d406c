"""Write scikit-learn's HDBSCAN labels for some vectors, for TestAgainstScikitLearn.

usage: reference.py [LOG.jsonl ...] > reference.json

With no log the vectors are synthetic. Otherwise they embed a sample of each log.
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from sklearn.cluster import HDBSCAN
from sklearn.datasets import make_blobs, make_moons

Vectors = list[list[float]]


def synthetic() -> Iterator[tuple[str, Vectors]]:
    blobs = make_blobs(300, n_features=5, centers=6, cluster_std=[0.3, 0.6, 1, 1.5, 2, 4], random_state=1)[0]
    yield "blobs", blobs.round(3).tolist()
    yield "moons", make_moons(240, noise=0.09, random_state=2)[0].round(4).tolist()


def embedded(logs: list[str]) -> Iterator[tuple[str, Vectors]]:
    from sentence_transformers import SentenceTransformer  # slow to import, and not needed otherwise

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    for log in map(Path, logs):
        texts = sorted({json.loads(line)["input"] for line in log.read_text(encoding="utf-8").split("\n") if line})
        yield log.stem, model.encode(random.Random(0).sample(texts, min(2000, len(texts)))).tolist()


def main() -> None:
    for name, vectors in embedded(sys.argv[1:]) if sys.argv[1:] else synthetic():
        runs = [
            {
                "minClusterSize": size,
                "minSamples": samples,
                "labels": HDBSCAN(min_cluster_size=size, min_samples=samples, copy=True).fit_predict(vectors).tolist(),
            }
            for size, samples in ((5, 1), (5, 5), (10, 3), (15, 15))
        ]
        print(json.dumps({"name": name, "vectors": vectors, "runs": runs}, separators=(",", ":")))


if __name__ == "__main__":
    main()
