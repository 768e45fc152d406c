// What the routes of the decks and of the set send. docs/decks.md explains the fields.

interface DeckReview {
  name: string;
  path: string;
  tasks: string[];
  instructions?: string;
  curation_sample_size: number;
  model?: string;
}

interface RowPart { title: string; text: string; structured: boolean; background: boolean }
interface OutputField { path: string; value: string }
interface Draft { label?: string; reason?: string; fields?: string[] }

interface Claim {
  task: string;
  kind: "relationship" | "keep_drop" | "transformation";
  title: string;
  claimed: string;
  question: RowPart[];
  output: RowPart;
  fields: OutputField[];
}

interface GradedCard {
  card: string;
  claim: Claim;
  labels: string[];
  label: string;
  verdicts: (Draft & { by: string })[];
  own: Draft | null;
  from?: string;
  to?: string;
  model_label?: string;
  model_reason?: string;
}

interface Earlier { version: string; label: string; output: RowPart; fields: OutputField[] }

interface DeckCard {
  id: string;
  seal: string;
  labels: string[];
  claim: Claim;
  earlier: Earlier | null;
  draft: Draft;
  signed: Draft | null;
  similar: GradedCard[];
}

interface Deck {
  review: DeckReview;
  deck: string;
  version: string;
  versions: string[];
  newer: string;
  cards: DeckCard[];
}

type Interval = [number, number];
interface Tally { total: number; passed: number }

interface TaskReport {
  task: string;
  version: string;
  outputs: number;
  judged: number;
  correct: number;
  accuracy: number | null;
  accuracy_interval: Interval | null;
  judged_by: Record<string, number>;
  disputed: number;
  wrong_fields?: Record<string, number>;
  previous?: string;
  regressed: number;
  fixed: number;
  unjudged: number;
  at_risk: number;
  by_intent?: Record<string, Tally>;
  holdout?: Tally;
  actually_fine?: number;
}

interface ReviewerReport {
  model?: string;
  trusted: boolean;
  answered: number;
  examples: number;
  compared: number;
  agreement: number | null;
  agreement_interval: Interval | null;
  true_positive_rate: number | null;
  true_positive_rate_interval: Interval | null;
  true_negative_rate: number | null;
  true_negative_rate_interval: Interval | null;
  kappa: number | null;
  kappa_by_kind?: Record<string, number>;
  true_positives: number;
  false_negatives: number;
  true_negatives: number;
  false_positives: number;
}

interface DeckReport {
  review: DeckReview;
  tasks: TaskReport[];
  reviewer: ReviewerReport;
  regressions: GradedCard[];
  disputes: GradedCard[];
  misses: GradedCard[];
}

interface GoldenItem {
  id: string;
  input: string;
  history: Turn[];
  assertions: Clause[];
  intent: string;
  trust_tier: string;
  set_role: string;
  confirmed_by: string;
  confirmed_at: string;
}

interface IntentCoverage { name: string; share: number; golden: number }

interface SetCoverage {
  total: number;
  covered: number;
  traffic_coverage: number;
  golden: number;
  intents: IntentCoverage[];
  tool_gaps?: string[];
  held_out: Record<string, number>;
}

interface Signature { state: "good" | "unknown key" | "bad" | "none"; signer?: string }
interface SetEvent { time: string; action: string; by: string; detail?: string; commit: string; signature: Signature }

interface SetVersion {
  version: string;
  commit: string;
  time: string;
  by: string;
  reason: string;
  golden: number;
  digest: string;
  signature: Signature;
}

interface SetChange {
  kind: string;
  id?: string;
  path: string;
  weakens: boolean;
  detail?: string;
  input?: string;
  words?: { op: "equal" | "delete" | "insert"; text: string }[];
  hidden?: boolean;
}

interface SetDiff { golden_before: number; golden_after: number; changes: SetChange[] }
