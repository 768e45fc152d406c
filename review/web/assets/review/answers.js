import { KEYED_KINDS, phrasesOf } from "../clause.js";
import { fill, h } from "../dom.js";
import { prose, sentence } from "../text.js";
import { button, chip, kbd, toast } from "../ui.js";
import { namesOf, showPart } from "./parts.js";

const TITLES = {
  case: ["Logged output", "Only a suggestion: it may be wrong"],
  run: ["Failed in the run", "Is this answer really wrong?"],
  log: ["Another logged answer", ""],
  example: ["Example", ""],
};

/** @param {Output} output */
const awaitsGrade = (output) => output.origin === "run" && !output.grade;

/** @param {Output} output */
function verdict({ clauses, passes, grade, complaint }) {
  if (clauses.length === 0) return null;
  if (passes && clauses.includes("unknown")) return chip("Not all of the contract can be tried here");
  // For an answer that is wrong, failing is what the contract is for.
  if (grade === "bad" || (complaint && !grade)) {
    return passes ? chip("Not caught by the contract", "bad") : chip("Caught by the contract", "good");
  }
  return passes ? chip("Passes the contract", "good") : chip("Fails the contract", "warn");
}

/**
 * The answers that are known for a card, each of which can be graded as an example.
 * @param {import("./store.js").ReviewStore} store
 * @param {(clause: Clause) => void} propose puts a clause in the field, for the person to check
 */
export function answersPane(store, propose) {
  const pane = h("div", { class: "answers" });
  let selected = 0;
  let cardID = "";

  /**
   * Grades an answer, or takes the same grade back.
   * @param {Output | undefined} output
   * @param {Grade} grade
   */
  async function mark(output, grade) {
    if (!output) return toast("No answer is known for this card, so there is none to grade.");
    await store.mark(output.key, output.grade === grade ? "" : grade);
    const next = store.card?.trial.outputs.findIndex(awaitsGrade) ?? -1;
    select(next >= 0 ? next : (store.card?.trial.outputs.findIndex(({ key }) => key === output.key) ?? 0));
  }

  /**
   * @param {Output} output
   * @param {boolean} keyed whether the keys act on it
   */
  function gradeButtons(output, keyed) {
    const labels = output.origin === "run" ? ["Actually fine", "Really wrong"] : ["Good answer", "Bad answer"];
    return /** @type {const} */ (["good", "bad"]).map((grade, i) => {
      const choice = button(labels[i], () => mark(output, grade), { key: keyed ? grade[0] : undefined });
      choice.classList.add(grade);
      choice.setAttribute("aria-pressed", String(output.grade === grade));
      return choice;
    });
  }

  /**
   * @param {Part} action
   * @param {Card} card
   */
  function showAction(action, card) {
    const element = showPart(action, namesOf(card));
    const { expect } = action;
    if (expect) element.append(button("Expect…", () => propose(expect), { kind: "quiet" }));
    return element;
  }

  /**
   * @param {Card} card
   * @param {Output} output
   * @param {number} at
   */
  function showAnswer(card, output, at) {
    const [title, caution] = TITLES[output.origin];
    const phrases = [...namesOf(card), ...phrasesOf(card.typing ? [card.typing, ...card.assertions] : card.assertions)];
    const signed = card.golden && ["case", "example"].includes(output.origin);
    const note = output.note && showPart({ kind: "note", title: "Noted in the log", text: output.note }, []);
    const tip = ["Select words, then ", ...KEYED_KINDS.flatMap(({ key = "" }) => [kbd(key), " "])];
    return h(
      "section",
      { class: `suggestion ${output.saved && !signed ? "" : "optional"}`, "aria-current": at === selected && "true" },
      h(
        "header",
        { class: "row" },
        h("strong", {}, title),
        h("span", { class: "grow" }, !output.grade && caution),
        output.complaint && chip("went wrong", "bad"),
        verdict(output),
      ),
      output.actions.map((action) => showAction(action, card)),
      output.text && prose(output.text, phrases),
      h("div", { class: "optional" }, note, output.why && h("p", { class: "why" }, sentence(`it fails ${output.why}`))),
      h("footer", { class: "row" }, gradeButtons(output, at === selected), at === 0 && h("span", {}, tip)),
    );
  }

  function draw() {
    const { card } = store;
    if (!card) return;
    const { outputs } = card.trial;
    if (card.id !== cardID || selected >= outputs.length) selected = Math.max(0, outputs.findIndex(awaitsGrade));
    cardID = card.id;
    const none = h("p", { class: "muted" }, "The log has no output for this input, so there is no suggestion.");
    fill(pane, outputs.map((output, at) => showAnswer(card, output, at)), !outputs.length && !card.scenario && none);
  }

  /** @param {number} at */
  function select(at) {
    selected = Math.max(0, at);
    draw();
    pane.children[selected]?.scrollIntoView({ block: "nearest" });
  }

  return {
    pane,
    draw,
    /** @param {Grade} grade */
    markSelected: (grade) => mark(store.card?.trial.outputs[selected], grade),
    selectNext: () => select((selected + 1) % (store.card?.trial.outputs.length || 1)),
  };
}
