import { api, hasStatus } from "../api.js";
import { Saver } from "../saver.js";
import { toast } from "../ui.js";
import { remount, route } from "./parts.js";

/** @param {Draft} draft */
const key = ({ label = "", reason = "", fields = [] }) => JSON.stringify([label, reason.trim(), fields.toSorted()]);

/** @param {Draft} draft */
export const isEmpty = (draft) => key(draft) === key({});

/**
 * The state of a deck that is being graded. A change shows at once, and is then saved
 * as a draft, in order. It sends "change" when there is something new to draw.
 */
export class DeckStore extends EventTarget {
  at = 0;
  summary = false;
  /** @type {Map<string, Draft>} what the server has, by card */
  #stored = new Map();
  /** @type {{id: string, draft: Draft, typed: boolean}[]} */
  #undo = [];

  /**
   * @param {Deck} deck
   * @param {AbortSignal} signal
   */
  constructor(deck, signal) {
    super();
    this.deck = deck;
    // After a conflict the page shows what the server has. After any other refusal it keeps the unsaved work.
    this.saver = new Saver(signal, async (error) => hasStatus(error, 404, 409) && this.reload());
    this.#take(deck);
    this.at = Math.max(0, deck.cards.findIndex((card) => !this.verdict(card).label));
  }

  /**
   * @param {string} name
   * @param {string} version
   * @returns {Promise<Deck>}
   */
  static open(name, version) {
    return api("POST", route(name, "open"), { version });
  }

  /** @param {Deck} deck */
  #take(deck) {
    for (const card of this.deck.cards) this.saver.forget(card.id);
    this.deck = deck;
    this.#stored = new Map(deck.cards.map((card) => [card.id, card.draft]));
    this.#undo = [];
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  get card() {
    return this.deck.cards[this.at];
  }

  /**
   * What the person says of a card now: their draft, or else what they signed.
   * @param {DeckCard} card
   */
  verdict(card) {
    return isEmpty(card.draft) ? (card.signed ?? {}) : card.draft;
  }

  /** The cards whose drafts have a label, and so can be signed. */
  ready() {
    return this.deck.cards.filter((card) => card.draft.label);
  }

  async reload() {
    const { review, version, deck } = this.deck;
    const now = await DeckStore.open(review.name, version);
    const at = now.cards.findIndex((card) => card.id === this.card.id);
    if (now.deck !== deck || at < 0) {
      remount();
      return;
    }
    this.#take(now);
    this.at = at;
    this.#changed();
  }

  /** @param {number} at */
  show(at) {
    this.summary = false;
    this.at = Math.max(0, Math.min(at, this.deck.cards.length - 1));
    this.#changed();
  }

  summarize() {
    this.summary = true;
    this.#changed();
  }

  /** Goes to the next card without a verdict, or after the last to the summary. */
  advance() {
    const next = this.deck.cards.findIndex((card, at) => at > this.at && !this.verdict(card).label);
    if (next < 0) this.summarize();
    else this.show(next);
  }

  /**
   * Changes the verdict on the open card. A run of typing is one step to undo.
   * @param {Draft} change
   */
  edit(change) {
    const { card } = this;
    const draft = { ...this.verdict(card), ...change };
    if (draft.label !== "bad") draft.fields = [];
    if (key(draft) === key(this.verdict(card))) return;
    const typed = "reason" in change;
    const last = this.#undo.at(-1);
    if (!(typed && last?.typed && last.id === card.id)) this.#undo.push({ id: card.id, draft: card.draft, typed });
    this.#save(card, draft);
  }

  /** @param {DeckCard} card */
  discard(card) {
    this.#undo.push({ id: card.id, draft: card.draft, typed: false });
    this.#save(card, {});
    toast("The draft is discarded. Undo brings it back.");
  }

  undo() {
    const last = this.#undo.pop();
    if (!last) return toast("Nothing to undo.");
    const at = this.deck.cards.findIndex((card) => card.id === last.id);
    this.#save(this.deck.cards[at], last.draft);
    this.show(at);
  }

  /**
   * @param {DeckCard} card
   * @param {Draft} draft
   */
  #save(card, draft) {
    const path = route(this.deck.review.name, this.deck.deck, "drafts", card.id);
    const known = this.#stored; // a reload in between must not make another window's draft look seen
    card.draft = draft;
    this.#changed();
    this.saver.saveLatest(card.id, async () => {
      /** @type {Draft} */
      const stored = await api("PUT", path, { seen: known.get(card.id), draft });
      known.set(card.id, stored);
      if (card.draft !== draft) return;
      card.draft = stored; // redacted
      if (known !== this.#stored) await this.reload();
      else if (key(stored) !== key(draft)) this.#changed();
    });
  }

  /** @param {string} value */
  mask(value) {
    return this.saver.run(async () => {
      await api("POST", route(this.deck.review.name, "mask"), { value });
      await this.reload();
    });
  }

  /**
   * Signs cards with their drafts as they are on screen now.
   * @param {DeckCard[]} cards
   * @param {(outcome: Outcome) => void} done
   */
  sign(cards, done) {
    return this.saver.run(async () => {
      const shown = cards.map(({ id, seal, draft }) => ({ card: id, seal, draft }));
      done(await api("POST", route(this.deck.review.name, this.deck.deck, "sign"), shown));
      await this.reload();
    });
  }

  /**
   * Retires the deck, and shows the next.
   * @param {string} address of the next deck
   */
  finish(address) {
    return this.saver.run(async () => {
      await api("POST", route(this.deck.review.name, "finish"), { version: this.deck.version });
      history.replaceState(null, "", address);
      remount();
    });
  }
}
