id: plan
turns:
  - {session_id: s1, user_id: u1, say: My plan is Basic., plants: {plan: Basic}}
  - {session_id: s2, user_id: u1, say: "What is my plan?"}
assertions:
  - recall: {step: 2, field: plan}
trust_tier: human_confirmed
