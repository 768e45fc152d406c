// What the page reads of the JSON API. docs/review-api.md explains the fields.

type State = "open" | "accepted" | "rejected" | "skipped";

interface Clause { kind: string; value: string }
interface Typing extends Clause { replaces: number; was?: Clause }
interface Turn { role: string; content: string }
interface Reason { name: string; text: string; failure: boolean }

interface Row {
  id: string;
  version: string;
  state: State;
  lapsed: boolean;
  title: string;
  intent: string;
  reasons: Reason[];
  count: number;
  assertions: Clause[];
  scenario: boolean;
}

interface Part {
  kind: "user" | "reply" | "input" | "call" | "data" | "note" | "fold";
  title: string;
  text?: string;
  key?: string;
  parts?: Part[];
  expect?: Clause;
}

type Grade = "good" | "bad" | "";

interface Output {
  key: string;
  origin: "case" | "run" | "log" | "example";
  text: string;
  actions: Part[];
  note: string;
  complaint: boolean;
  grade: Grade;
  saved: boolean;
  passes: boolean;
  why: string;
  clauses: ("pass" | "fail" | "unknown")[];
}

interface Personal { value: string; kind: string }

interface Trial {
  outputs: Output[];
  findings: { kind: string; detail: string }[];
  warnings: string[];
  personal: Personal[];
  hidden: Clause[] | null;
  malformed?: string;
}

interface Card extends Row {
  path: string;
  parts: Part[];
  golden: boolean;
  names: string[];
  needs_card: string;
  mend: Clause[] | null;
  entry: string;
  share: number;
  intent_share: number;
  trial: Trial;
  offers: (Clause & { number: number; golden: number })[];
  similar: { id: string; title: string; assertions: Clause[] }[];
  typing: Typing | null;
}

interface Progress { total: number; accepted: number; rejected: number; skipped: number; hidden: number }
interface CardList { cards: Row[]; progress: Progress; broken: string[] }
interface Signee extends Row { warnings: string[]; personal: Personal[]; good: number; bad: number }
interface Lapse { id: string; title: string; why: string }
interface Batch { token: string; accepted: Signee[]; rejected: Row[]; lapsed: Lapse[]; left: number }
interface Outcome { ids: string[]; commit?: string; staged?: boolean }
interface BatchResult { confirmed?: Outcome; proposed?: Outcome; rejected?: Outcome }

interface KindSpec {
  kind: string;
  label: string;
  help: string;
  example: string;
  forbids: boolean;
  phrase: boolean;
  key?: string;
}

interface Terms { kinds: KindSpec[]; placeholder: string; unsafe: string }
interface SetInfo { name: string; signer: { about: string; may_sign: boolean } }
