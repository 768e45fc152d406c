"""Time PyTorch or ONNX Runtime on goldset's default models, and print the result as JSON.

usage: models.py {torch,onnx,onnx-int8} {embed,ner,nli} TEXTS

TEXTS has one text a line; nli, which is for torch alone, pairs each with the next.
The clock covers tokenizing, the model and pooling, after a warm-up;
`go run ./bench/models` does the same for goldset. To time start-up, give one text and time the
whole process. Each peer gets every core that the process may use, and batches sorted by length.
"""

import argparse
import json
import os
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

# The frameworks are imported where they are used, so that each pays only for its own start-up.

MODELS = {
    "embed": "sentence-transformers/all-MiniLM-L6-v2",
    "ner": "dslim/bert-base-NER-uncased",
    "nli": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
}
LENGTHS = {"embed": 256, "ner": 512}
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
THREADS = len(os.sched_getaffinity(0))
BATCH = 32

Runner = Callable[[list[str]], object]


def batches(texts: list[str]) -> Iterator[list[str]]:
    ordered = sorted(texts, key=len)
    return (ordered[i : i + BATCH] for i in range(0, len(ordered), BATCH))


def pytorch(job: str) -> Runner:
    import torch

    torch.set_num_threads(THREADS)
    if job == "embed":
        from sentence_transformers import SentenceTransformer

        embedder = SentenceTransformer(MODELS[job], device="cpu")
        return lambda texts: embedder.encode(texts, batch_size=BATCH)
    if job == "nli":
        from sentence_transformers import CrossEncoder

        # The weights are stored in 16 bits, which processors multiply slowly.
        judge = CrossEncoder(MODELS[job], device="cpu", model_kwargs={"dtype": torch.float32})
        return lambda texts: judge.predict(list(pairwise(texts)), batch_size=BATCH)

    from transformers import AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODELS[job])
    model = AutoModelForTokenClassification.from_pretrained(MODELS[job])

    def run(texts: list[str]) -> object:
        with torch.inference_mode():
            encoded = (tokenizer(batch, padding=True, truncation=True, return_tensors="pt") for batch in batches(texts))
            return [model(**batch).logits.argmax(-1) for batch in encoded]

    return run


def export(job: str, folder: Path) -> None:
    """Write the model with ONNX Runtime's fusions for BERT, in float32 and in int8."""
    import onnx
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModel, AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODELS[job])
    kind = AutoModel if job == "embed" else AutoModelForTokenClassification
    model = kind.from_pretrained(MODELS[job], attn_implementation="eager")

    class Positional(torch.nn.Module):  # type: ignore[misc, unused-ignore]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *inputs: torch.Tensor) -> object:
            return self.model(**dict(zip(INPUTS, inputs, strict=True)))[0]

    folder.mkdir(parents=True, exist_ok=True)
    plain, example = str(folder / "onnx.onnx"), tokenizer(["a b c", "d"], padding=True, return_tensors="pt")
    axes = {name: {0: "batch", 1: "tokens"} for name in INPUTS}
    arguments = tuple(example[name] for name in INPUTS)
    torch.onnx.export(Positional().eval(), arguments, plain, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
    optimize_model(plain, "bert", model.config.num_attention_heads, model.config.hidden_size).save_model_to_file(plain)
    quantize_dynamic(plain, folder / "onnx-int8.onnx", extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT})
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))


def onnx_runtime(job: str, peer: str, folder: Path) -> Runner:
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    if not (folder / "tokenizer.json").exists():
        export(job, folder)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(LENGTHS[job])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(str(folder / f"{peer}.onnx"), options)

    def run(batch: list[str]) -> object:
        ids, mask, types = np.array([[e.ids, e.attention_mask, e.type_ids] for e in tokenizer.encode_batch(batch)]).swapaxes(0, 1)
        output = session.run(None, dict(zip(INPUTS, (ids, mask, types), strict=True)))[0]
        if job == "ner":
            return output.argmax(-1)
        sums = (output * mask[..., None].astype(np.float32)).sum(1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    return lambda texts: [run(batch) for batch in batches(texts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=["torch", "onnx", "onnx-int8"])
    parser.add_argument("job", choices=MODELS)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--exports", type=Path, default=Path(tempfile.gettempdir(), "goldset-onnx"), help="kept between runs")
    args = parser.parse_args()

    texts = args.texts.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    run = pytorch(args.job) if args.peer == "torch" else onnx_runtime(args.job, args.peer, args.exports / args.job)
    if len(texts) > BATCH:
        run(texts[:BATCH])
    wall, cpu = time.perf_counter(), time.process_time()
    run(texts)
    result = {"texts": len(texts), "seconds": time.perf_counter() - wall, "cpu_seconds": time.process_time() - cpu}
    print(json.dumps({**result, "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024}))


if __name__ == "__main__":
    main()
