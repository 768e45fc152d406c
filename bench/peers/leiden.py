"""Cluster a sample of a log with scikit-learn and igraph, and give every request its nearest cluster.

It prints each cluster's size and most central request. Nothing is redacted.

usage: leiden.py LOG SAMPLE_SIZE
"""

import json
import random
import sys

import igraph
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

NEIGHBOURS = 15

with open(sys.argv[1], encoding="utf-8") as log:
    texts: list[str] = sorted({json.loads(line)["input"] for line in log})
sample = random.Random(0).sample(texts, min(len(texts), int(sys.argv[2])))
words = TfidfVectorizer(sublinear_tf=True, dtype=np.float32)
vectors = words.fit_transform(sample)
near = kneighbors_graph(vectors, NEIGHBOURS, mode="distance", metric="cosine", n_jobs=-1).tocoo()
graph = igraph.Graph(len(sample), list(zip(near.row.tolist(), near.col.tolist(), strict=True)))
clusters = list(graph.community_leiden("modularity", weights=(1 - near.data).clip(0).tolist()))
centres = normalize(np.asarray(np.vstack([vectors[members].mean(0) for members in clusters])))
sizes = np.bincount((words.transform(texts) @ centres.T).argmax(1), minlength=len(clusters))
for members, centre, size in zip(clusters, centres, sizes, strict=True):
    print(size, sample[members[(vectors[members] @ centre).argmax()]])
