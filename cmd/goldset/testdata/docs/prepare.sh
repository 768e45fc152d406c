# shellcheck shell=sh
# Makes what the commands of the docs page $1 refer to. Alice works in ./alice.
log=$PROJECT/examples/support-bot.jsonl

if [ "$1" = team.md ]; then
  git init -q --bare server.git
  git clone -q server.git alice
  git clone -q server.git bob
  cp "$HOME/bob.pub" .
  exit
fi

mkdir alice
cd alice || exit
if [ "$1" = tutorial.md ]; then
  git init -q
  cp "$log" "$PROJECT/examples/shop_bot.py" .
  exit
fi

goldset init
id=$(goldset add --input 'where is my order' --must-mention order --json | sed -n 's/.*"id": "\(.*\)".*/\1/p')
goldset confirm "$id"

case $1 in
README.md)
  cp "$log" logs.jsonl
  printf '%s\n' 'import sys' 'for _ in sys.stdin: print("\"Your order is on its way.\"", flush=True)' >bot.py
  ;;
contracts.md)
  goldset confirm "$id" --must-claim '30 days'
  ;;
import.md)
  echo '- {vars: {question: do you ship to Peru}, assert: [{type: icontains, value: customs}]}' >tests.yaml
  ;;
coverage.md)
  goldset ingest "$log"
  cp "$log" this-week.jsonl
  echo '- {name: track-order, examples: [where is my order]}' >spec.yaml
  ;;
decks.md)
  cp "$PROJECT"/examples/deck/*.jsonl .
  mkdir .goldset/reviews
  cp "$PROJECT/examples/deck/events.yaml" .goldset/reviews
  ;;
export.md)
  goldset roles
  git tag goldset/v1.2.0
  ;;
logs.md)
  mkdir exports
  tee raw.jsonl exports/log.jsonl <"$log" | gzip >traces.jsonl.gz
  echo '{"trace_id": "t1", "name": "user-feedback", "value": 0, "data_type": "BOOLEAN"}' | gzip >scores.jsonl.gz
  printf 'Ticket,Description\n1,where is my order\n' >tickets.csv
  ;;
review.md)
  cp "$log" support.jsonl
  ;;
scenarios.md)
  cp -R "$PROJECT/examples" .
  ;;
spark.md)
  mkdir may
  cp "$log" may/part-00000.jsonl
  ;;
esac
