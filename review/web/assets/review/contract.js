import { holds, sameClause, showClause } from "../clause.js";
import { fill, h } from "../dom.js";
import { count, sentence, visible } from "../text.js";
import { button, kbd, keepKeys, notice } from "../ui.js";
import { composer } from "./composer.js";
import { askToAllow, askToApply } from "./dialogs.js";

/** @param {Personal} personal */
export const personalWarning = ({ value, kind }) => `“${visible(value)}” looks like personal data (${kind}).`;

/** @param {string} warning */
export const showWarning = (warning) => notice(warning.startsWith("Cannot") ? "bad" : "warn", visible(warning));

/**
 * The contract, the field that adds to it, what is wrong with it, and the assertions on offer.
 * @param {import("./store.js").ReviewStore} store
 */
export function contractPane(store) {
  const typing = composer(store);
  const list = h("ul", { class: "contract" });
  const warnings = h("div", { class: "warnings", "aria-live": "polite" });
  const offers = h("div", { class: "offers" });
  const sections = [h("h2", {}, "A good answer…"), list, typing.element, warnings, offers];
  const pane = h("aside", { class: "expect", "aria-label": "Contract" }, sections);
  let selected = 0;

  /** @param {Clause | undefined} clause */
  const add = (clause) => clause && store.edit((contract) => [...contract, clause]);

  /** @param {Clause | undefined} clause */
  const edit = (clause) => clause && typing.start(clause, clause);

  /** @param {Clause | undefined} clause */
  const remove = (clause) => clause && store.edit((contract) => contract.filter((other) => !sameClause(other, clause)));

  const mend = () => store.card?.mend && store.replaceContract(store.card.mend);

  /** Saves the contract, with what is being typed, and with placeholders for its personal data. */
  function hide() {
    const hidden = store.card?.trial.hidden;
    if (!hidden) return;
    typing.clear();
    store.replaceContract(hidden);
  }

  /** @param {Card} card */
  function drawList({ assertions, scenario }) {
    const items = assertions.map((clause, at) =>
      h(
        "li",
        { "aria-current": at === selected && assertions.length > 1 && "true" },
        showClause(clause),
        !scenario && button("Edit", () => edit(clause), { kind: "quiet" }),
        !scenario && button("✕", () => remove(clause), { kind: "quiet", title: "Remove" }),
      ),
    );
    const none = "No assertions yet. Take one on offer, select words in an answer, or type what you expect.";
    fill(list, items, items.length === 0 && h("li", { class: "none" }, none));
  }

  /** @param {Card["offers"][number]} offer */
  function showOffer(offer) {
    const attributes = { type: "button", class: "offer", onclick: () => add(offer), onmousedown: keepKeys };
    const uses = offer.golden > 0 && h("small", {}, count(offer.golden, "golden case"));
    return h("button", attributes, kbd(String(offer.number)), showClause(offer), uses);
  }

  /** @param {Card} card */
  function drawOffers(card) {
    const spread = button("Apply to several cards…", () => askToApply(store), { key: "p", kind: "quiet" });
    fill(
      offers,
      card.offers.length > 0 && h("h3", {}, "On offer: add those that are right"),
      card.offers.map(showOffer),
      !card.scenario && card.assertions.length + card.offers.length > 0 && spread,
      card.scenario && h("p", { class: "muted" }, "A scenario's assertions are edited in ", h("code", {}, card.path)),
    );
  }

  /** @param {Personal} personal */
  function showPersonal(personal) {
    const allow = button("It is not personal…", () => askToAllow(store, personal.value));
    const choices = [button("Hide it", hide, { key: "h" }), allow];
    return notice("bad", personalWarning(personal), h("div", { class: "row" }, choices));
  }

  /**
   * @param {Clause[]} now
   * @param {Clause[]} mended
   */
  function showMend(now, mended) {
    /** @type {(from: Clause[], other: Clause[], tag: "ins" | "del") => HTMLElement[]} */
    const missing = (from, other, tag) => from.filter((c) => !holds(other, c)).map((c) => h(tag, {}, showClause(c)));
    return h(
      "div",
      { class: "panel mend" },
      h("h3", {}, "The smallest change that gets every example right"),
      missing(now, mended, "del"),
      missing(mended, now, "ins"),
      button("Make this change", mend, { key: "0" }),
    );
  }

  function drawWarnings() {
    const { card } = store;
    if (!card) return;
    const { trial } = card;
    fill(
      warnings,
      card.lapsed && notice("warn", "This card has changed, so it has left the batch. Decide on it again."),
      trial.malformed && notice("", sentence(trial.malformed)),
      trial.personal.map(showPersonal),
      card.mend && showMend(card.assertions, card.mend),
      trial.warnings.map(showWarning),
    );
  }

  store.addEventListener("trial", drawWarnings);
  store.addEventListener("card", () => {
    if (!store.card) return;
    selected = store.card.assertions.length - 1;
    drawList(store.card);
    drawOffers(store.card);
    drawWarnings();
  });

  return {
    pane,
    typing,
    add,
    mend,
    hide,
    editSelected: () => edit(store.card?.assertions[selected]),
    removeSelected: () => remove(store.card?.assertions[selected]),
    selectNext() {
      selected = (selected + 1) % (store.card?.assertions.length || 1);
      if (store.card) drawList(store.card);
    },
  };
}
