id: order
input: "where is {{Order Number}}?\n"
history:
  - {role: user, content: "file://notes.txt <b> é"}
  - {role: tool, content: "{}"}
assertions:
  - must_mention: tracking
  - must_not_claim: refund {{done}}
  - regex: '(?i)order \d+'
  - tool_called: {name: lookup, args: {order: 9007199254740993}}
  - final_state: {status: sent}
trust_tier: human_confirmed
intent: orders
suggestion: It is on its way.
source: {entry: "7", count: 2}
