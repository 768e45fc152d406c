"""Write the fixtures of this folder with the packages whose files they are.

usage: python write.py   (needs deepeval, langfuse, langsmith and openpyxl)
"""

import datetime
import os
import uuid
from pathlib import Path

os.environ["DEEPEVAL_TELEMETRY_OPT_OUT"] = "1"

import openpyxl
from deepeval.dataset import ConversationalGolden, EvaluationDataset, Golden
from deepeval.test_case import ToolCall, Turn
from langfuse.api import DatasetItem, DatasetStatus
from langsmith.schemas import Example

QUESTION, ANSWER = "How long do I have to return a kettle?", "You have 30 days to return it."
POLICY = "Returns are accepted for 30 days."
WHEN = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
ID = uuid.UUID(int=1)


def deepeval() -> None:
    single = Golden(input=QUESTION, expected_output=ANSWER, retrieval_context=[POLICY, "Kettles are electrical."],
                    expected_tools=[ToolCall(name="find_policy", input_parameters={"topic": "returns"})],
                    additional_metadata={"owner": "support"}, comments="From the help page.")
    talk = ConversationalGolden(scenario="A return", expected_outcome="The window is explained", turns=[
        Turn(role="user", content="Hello"), Turn(role="assistant", content="Hi!"),
        Turn(role="user", content=QUESTION), Turn(role="assistant", content=ANSWER)])
    for ending in ("json", "jsonl", "csv"):
        EvaluationDataset(goldens=[single]).save_as(ending, ".", file_name="deepeval")
    EvaluationDataset(goldens=[talk]).save_as("json", ".", file_name="deepeval-turns")


def datasets() -> None:
    item = DatasetItem(id="item-1", status=DatasetStatus.ACTIVE, input={"question": QUESTION, "plan": "pro"},
                       expected_output=ANSWER, metadata={"owner": "support"}, dataset_id="d", dataset_name="returns",
                       created_at=WHEN, updated_at=WHEN, media_references=[])
    Path("langfuse.jsonl").write_text(item.model_dump_json(by_alias=True) + "\n")
    example = Example(id=ID, dataset_id=ID, inputs={"question": QUESTION, "plan": "pro"}, outputs={"answer": ANSWER},
                      metadata={"owner": "support", "dataset_split": ["base"]}, created_at=WHEN)
    Path("langsmith.jsonl").write_text(example.model_dump_json() + "\n")


def workbook() -> None:
    book = openpyxl.Workbook()
    for row in (["Our tests"], [], ["Question", "Expected answer", "Owner"], [QUESTION, ANSWER, "support"]):
        book.worksheets[0].append(row)
    book.save("workbook.xlsx")


deepeval()
datasets()
workbook()
