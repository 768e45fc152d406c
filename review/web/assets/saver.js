import { hasStatus } from "./api.js";
import { fill } from "./dom.js";
import { clearToast, explain, messageOn, toast } from "./ui.js";

/**
 * Runs a view's requests one at a time and in order, so that each of several quick keys acts on the
 * result of the one before. It shows whether the work is saved, and warns before a tab closes if it is not.
 */
export class Saver extends EventTarget {
  pending = 0;
  #saved = false;
  /** @type {Set<string>} the things whose last save failed */ #unsaved = new Set();
  /** @type {Map<string, () => Promise<unknown>>} the newest save of each thing, until it starts */ #due = new Map();
  #last = Promise.resolve();
  #recover;

  /**
   * @param {AbortSignal} signal aborts when the person leaves the view
   * @param {(error: unknown) => Promise<unknown>} [recover] is told of each refusal, to show what the server has
   */
  constructor(signal, recover) {
    super();
    this.#recover = recover;
    /** @param {Event} event */
    const warn = (event) => (this.pending > 0 || this.#unsaved.size > 0) && event.preventDefault();
    window.addEventListener("beforeunload", warn, { signal });
  }

  /**
   * Queues an action. Its error stays on screen until it is dismissed, or an action of the same topic succeeds.
   * @param {() => Promise<unknown>} action
   * @param {string} [topic]
   * @returns {Promise<boolean>} whether it succeeded
   */
  run(action, topic = "view") {
    this.#count(1);
    const result = this.#last.then(() => this.#attempt(action, topic));
    this.#last = result.then(() => this.#count(-1));
    return result;
  }

  /**
   * @param {() => Promise<unknown>} action
   * @param {string} topic
   */
  async #attempt(action, topic) {
    try {
      const earlier = messageOn(topic);
      await action();
      earlier?.remove();
      if (this.#unsaved.size === 0) clearToast("server");
      return true;
    } catch (error) {
      const gone = hasStatus(error, 0);
      if (!gone) await this.#recover?.(error).catch(() => {}); // the first error is the one to show
      toast(explain(error), "bad", gone ? "server" : topic);
      return false;
    }
  }

  /**
   * Queues an action that saves the person's work. If it fails, the work is shown as not saved.
   * @param {string} thing what is saved, such as a card's id; also the topic of its error
   * @param {() => Promise<unknown>} action
   */
  save(thing, action) {
    return this.run(async () => {
      this.#unsaved.add(thing);
      await action();
      this.#unsaved.delete(thing);
      this.#saved = true;
    }, thing);
  }

  /**
   * Like save, for keystrokes: if several saves of one thing are waiting, only the newest is sent.
   * @param {string} thing
   * @param {() => Promise<unknown>} action
   */
  saveLatest(thing, action) {
    const queued = this.#due.has(thing);
    this.#due.set(thing, action);
    if (queued) return;
    this.save(thing, async () => {
      const newest = this.#due.get(thing);
      this.#due.delete(thing);
      await newest?.();
    });
  }

  /**
   * Drops a thing's error and stops counting it as unsaved, once the page no longer shows the change that failed.
   * @param {string} thing
   */
  forget(thing) {
    this.#unsaved.delete(thing);
    clearToast(thing);
    this.#count(0);
  }

  /** @param {number} step */
  #count(step) {
    this.pending += step;
    this.dispatchEvent(new Event("saving"));
  }

  /**
   * Keeps a label up to date with what is saved.
   * @param {HTMLElement} label
   * @param {HTMLElement} stage is marked as busy meanwhile
   */
  showIn(label, stage) {
    this.addEventListener("saving", () => {
      const busy = this.pending > 0;
      const unsaved = !busy && this.#unsaved.size > 0;
      stage.setAttribute("aria-busy", String(busy));
      label.classList.toggle("unsaved", unsaved);
      if (busy) fill(label, "Saving…");
      else fill(label, unsaved ? "Not saved" : this.#saved && "Draft saved");
    });
  }
}
