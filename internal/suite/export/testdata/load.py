"""Load an export with the package that it is for, and print what that package sees.

Usage: load.py FORMAT FILE. Prints a JSON list of {input, metadata, passed}.
"""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Seen = dict[str, Any]


def rows(path: str) -> list[Any]:
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def deepeval(path: str) -> Iterator[Seen]:
    from deepeval.dataset import EvaluationDataset

    dataset = EvaluationDataset()
    dataset.add_goldens_from_jsonl_file(path)
    for golden in dataset.goldens:
        calls = [{"name": t.name, "args": t.input_parameters} for t in golden.expected_tools or []]
        context = golden.retrieval_context
        yield {"input": golden.input, "metadata": golden.additional_metadata, "calls": calls, "context": context}


def inspect(path: str) -> Iterator[Seen]:
    """Also run the file, against a model that always gives the same answer."""
    import inspect_ai
    from inspect_ai.dataset import json_dataset
    from inspect_ai.model import ModelOutput, ModelUsage, get_model
    from inspect_ai.scorer import CORRECT, includes

    dataset = json_dataset(path)
    answer = ModelOutput.from_content("mockllm", "Your Cancellation Date is Friday.")
    answer.usage = ModelUsage()
    model = get_model("mockllm/model", custom_outputs=[answer] * len(dataset))
    [log] = inspect_ai.eval(inspect_ai.Task(dataset, scorer=includes()), model=model, display="none")
    scores = {sample.id: sample.scores["includes"].value for sample in log.samples}
    for sample in dataset:
        text = sample.input if isinstance(sample.input, str) else sample.input[-1].text
        yield {"input": text, "metadata": sample.metadata, "passed": scores[sample.id] == CORRECT}


def openai(path: str) -> Iterator[Seen]:
    from openai.types.chat import ChatCompletionMessageParam
    from pydantic import TypeAdapter

    for row in rows(path):
        chat = TypeAdapter(list[ChatCompletionMessageParam]).validate_python(row["input"])
        for message in chat:
            list(message.get("tool_calls", []))  # they are validated as they are read
        TypeAdapter(str | list[str]).validate_python(row["ideal"], strict=True)
        yield {"input": chat[-1]["content"], "metadata": row["metadata"]}


def langfuse(path: str) -> Iterator[Seen]:
    from langfuse.api import CreateDatasetItemRequest
    from langfuse.api.core.pydantic_utilities import parse_obj_as

    for row in rows(path):
        item = parse_obj_as(CreateDatasetItemRequest, row)
        if item.model_extra or not item.expected_output:
            sys.exit(f"not a Langfuse item: {row}")
        yield {"input": item.input["input"], "metadata": item.metadata}


def langsmith(path: str) -> Iterator[Seen]:
    from langsmith.schemas import ExampleCreate

    for row in rows(path):
        example = ExampleCreate(**row)
        if not example.outputs:
            sys.exit(f"not a LangSmith example: {row}")
        yield {"input": example.inputs["input"], "metadata": example.metadata}


LOADERS: list[Callable[[str], Iterator[Seen]]] = [deepeval, inspect, openai, langfuse, langsmith]

if __name__ == "__main__":
    [load] = [loader for loader in LOADERS if loader.__name__ == sys.argv[1]]
    print(json.dumps(list(load(sys.argv[2]))))
