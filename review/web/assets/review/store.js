import { api, hasStatus } from "../api.js";
import { Saver } from "../saver.js";
import { count } from "../text.js";
import { clearToast, explain, toast } from "../ui.js";

/** @param {Row} row */
export const waiting = (row) => row.state === "open" || row.state === "skipped";

/** @param {Row} row */
const refOf = ({ id, version }) => ({ id, version });

/** @typedef {import("../dom.js").Child} Child */

const TABLE_ROWS = 10;

/**
 * The state of a review and all that can be done to it, with no drawing. It announces
 * "queue", "card", "trial", "table" and "summary" as they change. Its public methods queue their work.
 */
export class ReviewStore extends EventTarget {
  /** @type {"card" | "table" | "summary"} */ screen = "card";
  /** @type {Map<string, Row>} */ all = new Map();
  /** @type {Row[]} those that pass the filter */ rows = [];
  /** @type {Card | null} */ card = null;
  /** @type {Card[]} */ table = [];
  /** @type {Batch | null} */ batch = null;
  /** @type {string[]} why files are left out */ broken = [];
  signer = { about: "", may_sign: false };
  filter = { search: "", intent: "", reason: "" };
  at = 0;
  hidden = 0;
  /** How many queued actions will bring another card. What is typed meanwhile is for that card. */
  moves = 0;
  /** Set when the card on screen has lost its file. It stays, so that no typing lands on another. */
  #gone = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    super();
    this.saver = new Saver(signal, (error) => this.#recover(error));
  }

  /** @param {...string} names */
  #announce(...names) {
    for (const name of names) this.dispatchEvent(new Event(name));
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (!hasStatus(error, 404, 409)) return;
    if (this.screen === "summary") await this.#summarize();
    else if (this.screen === "table") await this.#showTable(this.at);
    else if (hasStatus(error, 404)) this.#gone = true;
    else await this.#fetchAgain();
  }

  async #fetchAgain() {
    if (this.card) this.#hold(await api("GET", `cards/${this.card.id}`));
  }

  /**
   * Reads the files again, and shows that card, or else the first that waits.
   * @param {string} [id]
   */
  async load(id) {
    await this.#list();
    await this.#refilter(id);
  }

  /** It is asked anew for each summary, since a pull may list the person's key. */
  async askSigner() {
    /** @type {SetInfo} */
    const set = await api("GET", "set");
    this.signer = set.signer;
  }

  async #list() {
    /** @type {CardList} */
    const { cards, progress, broken } = await api("POST", "reload");
    this.all = new Map(cards.map((row) => [row.id, row]));
    this.hidden = progress.hidden;
    this.broken = broken;
    this.#gone = false;
  }

  async #select() {
    this.rows = [...this.all.values()];
    if (!Object.values(this.filter).some(Boolean)) return;
    /** @type {CardList} */
    const { cards } = await api("GET", `cards?${new URLSearchParams(this.filter)}`);
    this.rows = cards.flatMap((row) => this.all.get(row.id) ?? []);
  }

  /** @param {string} [id] the card to stay on, if it passes */
  async #refilter(id) {
    await this.#select();
    const at = this.rows.findIndex((row) => row.id === id);
    if (this.screen === "table") await this.#showTable(0);
    else await this.#show(at >= 0 ? at : this.rows.findIndex(waiting));
  }

  /** @param {ReviewStore["filter"]} filter */
  setFilter(filter) {
    this.filter = filter;
    this.saver.run(async () => this.filter === filter && this.#refilter(this.card?.id));
  }

  /** @param {number} at */
  async #show(at) {
    const target = this.rows[Math.max(0, Math.min(at, this.rows.length - 1))];
    if (this.#gone) return this.load(target?.id);
    /** @type {Card | null} */
    let card = null;
    try {
      if (target) card = await api("GET", `cards/${target.id}`);
    } catch (error) {
      if (!hasStatus(error, 404, 500)) throw error;
      this.all.delete(target.id);
      this.rows = this.rows.filter((row) => row !== target);
      await this.#show(at);
      return toast(explain(error), "warn", "card");
    }
    this.at = Math.max(0, this.rows.indexOf(target));
    this.#turnTo("card", card);
    this.#hold(card);
  }

  /**
   * Messages about a card are stale once another is on screen.
   * @param {ReviewStore["screen"]} screen
   * @param {Card | null} [card]
   */
  #turnTo(screen, card) {
    if (screen !== this.screen || card?.id !== this.card?.id) {
      for (const topic of ["card", "typing"]) this.saver.forget(topic);
    }
    this.screen = screen;
  }

  /** @param {Card | null} card */
  #hold(card) {
    this.card = card;
    this.#gone = false;
    if (card) this.#note(card);
    this.#announce("queue", "card");
  }

  /** @param {Row} row */
  #note({ id, version, state, lapsed, title, assertions }) {
    Object.assign(this.all.get(id) ?? {}, { version, state, lapsed, title, assertions });
  }

  /** @param {() => Promise<unknown>} action one that brings another card */
  #move(action) {
    this.moves++;
    return this.saver.run(() => action().finally(() => this.moves--), "card");
  }

  /** @param {number} at */
  show(at) {
    this.#move(() => this.#show(at));
  }

  /** @param {number} step */
  turn(step) {
    if (this.screen !== "table") this.#move(() => this.#show(this.at + step));
    else if (step > 0) this.#move(() => this.#showTable(this.#afterTable()));
    else this.#move(() => this.#showTable(Math.max(0, this.at - TABLE_ROWS)));
  }

  /**
   * Queues a change to the card that the person has on screen, or is waiting for. It never reaches another.
   * @param {(card: Card) => Promise<unknown>} change
   */
  #change(change) {
    const id = this.moves > 0 ? undefined : this.card?.id;
    return this.saver.save("card", async () => {
      if (!this.card || (id && id !== this.card.id)) throw new Error("that card is no longer on screen");
      await change(this.card);
    });
  }

  /**
   * @param {Card} card
   * @param {Clause[]} contract
   */
  async #putContract({ id, version }, contract) {
    const assertions = contract.map(({ kind, value }) => ({ kind, value }));
    this.#hold(await api("PUT", `cards/${id}/assertions`, { version, assertions }));
    this.saver.forget("typing");
  }

  /**
   * Changes the contract. If another tab or program has changed the file, the change is made to what that left.
   * @param {(contract: Clause[]) => Clause[]} change finds clauses by their text, never by their place
   */
  edit(change) {
    return this.#change(async (card) => {
      try {
        await this.#putContract(card, change(card.assertions));
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
        /** @type {Card} */
        const now = await api("GET", `cards/${card.id}`);
        await this.#putContract(now, change(now.assertions));
        toast("Another tab or program had changed this card. Both changes are kept.");
      }
    });
  }

  /** @param {Clause[]} contract takes the place of the one on screen, and of no other */
  replaceContract(contract) {
    return this.#change((card) => this.#putContract(card, contract));
  }

  /**
   * Saves keystrokes, and tries them on the known answers.
   * @param {Typing | null} typing
   */
  type(typing) {
    const id = this.card?.id;
    this.saver.saveLatest("typing", async () => {
      /** @type {Trial} */
      const trial = await api("PUT", `cards/${id}/typing`, typing);
      if (!this.card || this.card.id !== id) return;
      Object.assign(this.card, { trial, typing });
      this.#announce("trial");
    });
  }

  /**
   * @param {string} key of an answer
   * @param {Grade} grade
   */
  mark(key, grade) {
    return this.#change(async ({ id, version }) => {
      this.#hold(await api("PUT", `cards/${id}/grade`, { version, key, grade }));
    });
  }

  /** @param {string[]} keys of folds */
  leaveOut(keys) {
    return this.#change(async ({ id, version }) => {
      this.#hold(await api("POST", `cards/${id}/leave-out`, { version, keys }));
    });
  }

  /**
   * Decides the card that is on screen now, and goes on to the next that waits, or else to the summary.
   * @param {State} state
   * @param {(card: Card) => Child[] | null} [objection] is asked once earlier changes are saved, and may say why not
   */
  decide(state, objection) {
    const id = this.card?.id;
    this.#move(async () => {
      const { card } = this;
      if (this.screen !== "card" || !card || card.id !== id) return;
      const advice = objection?.(card);
      if (advice) return toast(advice, "warn", "card");
      if (!this.#gone || state === "accepted") {
        this.#note(await api("PUT", `cards/${id}/state`, { version: card.version, state }));
      }
      const next = this.rows.findIndex((row, at) => at > this.at && waiting(row));
      await (next < 0 ? this.#summarize() : this.#show(next));
      if (state === "rejected") toast("Marked to reject. Press u to undo.");
    });
  }

  /**
   * @param {Clause} assertion
   * @param {Row[]} rows
   * @param {number} others how many more cards lack it
   */
  apply(assertion, rows, others) {
    this.saver.save("card", async () => {
      /** @type {CardList} */
      const { cards } = await api("POST", "apply", { assertion, cards: rows.map(refOf) }).catch(async (error) => {
        if (hasStatus(error, 404, 409)) await this.load(this.card?.id);
        throw error;
      });
      for (const row of cards) this.#note(row);
      await this.#fetchAgain();
      const rest = others > 0 ? ` Press p again for the other ${others}.` : "";
      toast(`Added to ${count(cards.length, "card")}. Each still needs your confirmation.${rest}`);
    });
  }

  undo() {
    this.#move(async () => {
      /** @type {CardList} */
      const { cards } = await api("POST", "undo");
      for (const row of cards) this.#note(row);
      const at = this.rows.findIndex((row) => row.id === cards[0].id);
      if (this.screen === "table") await this.#showTable(Math.max(0, at));
      else await this.#show(at >= 0 && cards.length === 1 ? at : this.at);
      toast(at >= 0 ? "Undone." : `Undone, on a card that the filter hides: ${cards[0].title}`);
    });
  }

  /**
   * @param {"mask" | "allow"} how
   * @param {string} value
   */
  redact(how, value) {
    return this.#change(async ({ id, version }) => {
      /** @type {{id: string, message: string}} */
      const done = await api("POST", `cards/${id}/${how}`, { version, value });
      await this.load(done.id);
      toast(explain(done.message), "warn", "privacy");
    });
  }

  /** @param {number} from */
  async #showTable(from) {
    const rows = this.rows.slice(from).filter(waiting).slice(0, TABLE_ROWS);
    if (this.rows.length === 0) return this.#show(0);
    if (rows.length === 0) return this.#summarize();
    /** @type {(Card | null)[]} */
    const cards = await Promise.all(rows.map(({ id }) => api("GET", `cards/${id}`).catch(nullIfGone)));
    this.table = cards.filter((card) => card !== null);
    this.at = this.rows.indexOf(rows[0]);
    this.#turnTo("table");
    this.#announce("queue", "table");
  }

  #afterTable() {
    const last = this.rows.findIndex(({ id }) => id === this.table.at(-1)?.id);
    return Math.max(last, this.at) + 1;
  }

  toggleTable() {
    this.#move(() => (this.screen === "table" ? this.#show(this.at) : this.#showTable(this.at)));
  }

  /** @param {Card[]} cards rows of the table that is on screen */
  acceptRows(cards) {
    const { table } = this;
    this.#move(async () => {
      if (this.screen !== "table" || table !== this.table) return;
      /** @type {CardList} */
      const decided = await api("POST", "decide", { cards: cards.map(refOf), state: "accepted" });
      for (const row of decided.cards) this.#note(row);
      await this.#showTable(this.#afterTable());
    });
  }

  async #summarize() {
    /** @type {[Batch, void]} */
    const [batch] = await Promise.all([api("GET", "batch"), this.askSigner()]);
    const stale = batch.lapsed.some(({ id }) => !this.all.get(id)?.lapsed);
    if (stale || this.#gone) {
      await this.#list();
      await this.#select();
    }
    this.batch = batch;
    this.#turnTo("summary");
    this.#announce("queue", "summary");
  }

  summarize() {
    this.#move(() => this.#summarize());
  }

  /**
   * Signs or proposes the batch that is on screen.
   * @param {"sign" | "propose"} how
   * @param {string} token
   * @param {(result: BatchResult) => void} done
   */
  finish(how, token, done) {
    return this.saver.run(async () => {
      /** @type {BatchResult} */
      const result = await api("POST", how, { token });
      await this.#list();
      await this.#select();
      this.at = 0;
      clearToast();
      this.#announce("queue");
      done(result);
    }, "sign");
  }
}

/** @param {unknown} error */
function nullIfGone(error) {
  if (hasStatus(error, 404)) return null;
  throw error;
}
