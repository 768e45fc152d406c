import { showContract } from "../clause.js";
import { fill, h } from "../dom.js";
import { signPanel } from "../sign.js";
import { savedIn } from "../stage.js";
import { count } from "../text.js";
import { button, empty, notice, page, toast } from "../ui.js";
import { personalWarning, showWarning } from "./contract.js";

const WORDING = {
  sign: { verb: "confirm", label: "Sign and save", about: "One signature covers all that is listed. Sign at its end" },
  propose: {
    verb: "propose",
    label: "Propose, unconfirmed",
    about: "These cases are saved unconfirmed, for a reviewer to confirm in a pull request",
  },
};

/**
 * The one screen that shows what the signature will cover.
 * @param {import("./store.js").ReviewStore} store
 */
export function summaryPane(store) {
  const pane = h("div", { class: "summary" });
  /** @type {import("../sign.js").SignPanel | null} */
  let panel = null;
  const back = () => store.show(store.at);
  const backButton = () => button("Back to the cards", back, { key: "esc" });

  /** @param {string} id */
  function openButton(id) {
    function open() {
      const at = store.rows.findIndex((row) => row.id === id);
      if (at >= 0) store.show(at);
      else toast("The search or a filter hides that card.");
    }
    return store.all.has(id) && button("Open", open, { kind: "quiet" });
  }

  /**
   * @param {Row} row
   * @param {...import("../dom.js").Child} details
   */
  function item({ id, title }, ...details) {
    const head = h("div", { class: "row" }, h("bdi", { class: "grow" }, title), openButton(id));
    return h("li", { class: "panel" }, head, details);
  }

  /** @param {Signee} card */
  function showSignee(card) {
    return item(
      card,
      showContract(card.assertions),
      card.good + card.bad > 0 && h("small", {}, `Examples: ${card.good} good, ${card.bad} bad`),
      ...card.personal.map((personal) => notice("bad", personalWarning(personal), " Open the card to hide it.")),
      ...card.warnings.map(showWarning),
    );
  }

  /** @param {Lapse} lapse */
  const showLapse = ({ id, title, why }) =>
    notice("warn", `“${title}” has left the batch: ${why}. `, openButton(id));

  /**
   * @param {string} verb
   * @param {HTMLElement[]} items
   */
  const section = (verb, items) =>
    items.length > 0 && [h("h2", {}, `${count(items.length, "case")} to ${verb}`), h("ul", {}, items)];

  /**
   * @param {Batch} batch
   * @param {SetInfo["signer"]} signer
   */
  function draw({ token, accepted, rejected, lapsed, left }, signer) {
    const decided = accepted.length + rejected.length;
    if (decided === 0) {
      const advice = "Confirm or reject some cards first";
      fill(pane, empty("Nothing to sign yet", advice, ...lapsed.map(showLapse), backButton()));
      return;
    }
    const how = signer.may_sign || accepted.length === 0 ? "sign" : "propose";
    const { verb, label, about } = WORDING[how];
    const statement = decided === 1 ? "I have read this decision" : `I have read these ${decided} decisions`;
    panel = signPanel({ statement, label, sign: () => store.finish(how, token, drawDone) });
    const waits = h("span", { class: "muted" }, left > 0 && `${count(left, "card")} will wait for another review.`);
    fill(
      pane,
      page(
        "Summary",
        about,
        lapsed.map(showLapse),
        section(verb, accepted.map(showSignee)),
        section("reject", rejected.map((row) => item(row))),
        notice(signer.may_sign ? "" : "warn", signer.about),
        panel.element,
      ),
      h("footer", { class: "actions" }, backButton(), waits),
    );
  }

  /** @param {BatchResult} result */
  function drawDone(result) {
    panel = null;
    const lines = Object.entries(result).map(([done, outcome]) =>
      h("p", {}, `${count(outcome.ids.length, "case")} ${done}`, savedIn(outcome)),
    );
    const golden = h("a", { class: "button", href: "#golden" }, "See the golden set");
    const next = h("div", { class: "row" }, store.all.size > 0 && backButton(), golden);
    const done = empty("Saved to the repository", "", ...lines, next);
    done.prepend(h("img", { src: "icon.svg", alt: "", width: 44 }));
    fill(pane, done);
  }

  store.addEventListener("summary", () => {
    panel = null;
    if (store.batch) draw(store.batch, store.signer);
  });

  return { pane, back, panel: () => (store.screen === "summary" ? panel : null) };
}
