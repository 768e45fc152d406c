"""The tutorial's bot: a coffee shop's assistant, in three releases.

usage: goldset run --exec 'python3 shop_bot.py [reworded | broken]'
"""

import json
import sys

FIRST = {
    "refund": "Refunds reach your card in 5 business days.",
    "cancel": "Your subscription is cancelled.",
}
RELEASES = {
    "first": FIRST,
    "reworded": {
        "refund": "Expect the money back within five business days.",
        "cancel": "I've cancelled your subscription for you.",
    },
    "broken": {**FIRST, "refund": "Refunds reach your card in 15 business days."},
}

answers = RELEASES[sys.argv[1] if len(sys.argv) > 1 else "first"]
for line in sys.stdin:
    question = json.loads(line)["input"].lower()
    output = next((answer for word, answer in answers.items() if word in question), "I don't know.")
    print(json.dumps({"output": output}), flush=True)
