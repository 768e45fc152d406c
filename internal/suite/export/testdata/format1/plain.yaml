id: plain
input: =1+1
assertions:
  - equals: two
trust_tier: human_confirmed
