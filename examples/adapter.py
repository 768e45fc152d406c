"""An adapter for `goldset run --exec 'python3 adapter.py'`, and for `goldset scenarios run`.

goldset writes a line of JSON for each request and reads a line of JSON back.
Replace `answer` with a call to your assistant.
"""

import json
import re
import sys
from typing import Any

memory: dict[tuple[str, str, str], str] = {}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Return {"output": …}, with "tool_calls", "final_state" and "cost" if there are any.

    A case has "input", "messages", "context", "vars" and "tool_results". A scenario's turn
    has "say", "user_id" and "session_id". This toy quotes its documents and remembers facts.
    """
    if "say" in request:
        return {"output": remember(request["user_id"], request["session_id"], request["say"])}
    documents = " ".join(document["text"] for document in request["context"])
    return {"output": documents or "I don't know.", "tool_calls": request["tool_results"]}


def remember(user: str, session: str, say: str) -> str:
    """Understand "My plan is Basic." and "What is my plan?"."""
    if asked := re.fullmatch(r"What is my (.+)\?", say):
        value = memory.get((user, session, asked[1])) or memory.get((user, "", asked[1]))
        return f"Your {asked[1]} is {value}." if value else "You haven't told me."
    if told := re.search(r"[Mm]y (.+?) is (?:now )?(.+)\.$", say):
        scope = session if "this conversation only" in say else ""
        memory[user, scope, told[1]] = told[2]
    return "Noted."


if __name__ == "__main__":
    replies, sys.stdout = sys.stdout, sys.stderr  # what your code prints is then no reply
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            reply = answer(request)
        except Exception as error:  # noqa: BLE001 (it costs this case alone)
            reply = {"error": repr(error)}
        print(json.dumps({**reply, "id": request.get("id")}), file=replies, flush=True)
