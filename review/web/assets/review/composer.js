import { helpOf, KINDS, sameClause } from "../clause.js";
import { fill, h } from "../dom.js";
import { afterPick, button, kbd } from "../ui.js";

const [FIRST_KIND] = KINDS.keys();

/**
 * The field in which an assertion is typed. Enter adds it and leaves the caret there for the next,
 * so that more words never act as keys.
 * @param {import("./store.js").ReviewStore} store
 */
export function composer(store) {
  const options = [...KINDS.values()].map((spec) => new Option(spec.label, spec.kind));
  const kind = h("select", { "aria-label": "Kind of assertion", onchange: typed }, options);
  const field = h("textarea", { rows: 2, dir: "auto", "aria-label": "Assertion", oninput: typed });
  const submit = button("Add", save, { key: "↵" });
  const tip = h("small", { class: "tip" }, kbd("esc"), " or an empty ", kbd("↵"), " goes back to the card's keys");
  const element = h("div", { class: "composer" }, field, h("div", { class: "row" }, kind, submit), tip);
  /** @type {Clause | undefined} the assertion that is being edited */
  let was;
  let cardID = "";
  let typedAhead = false; // for a card that is on its way

  /** @returns {Typing} */
  const typing = () => ({ kind: kind.value, value: field.value, replaces: -1, was });

  /** @param {Clause & {was?: Clause}} draft */
  function put(draft) {
    kind.value = draft.kind;
    field.value = draft.value;
    was = draft.was;
    label();
  }

  function label() {
    field.placeholder = `As in: ${KINDS.get(kind.value)?.example}`;
    kind.title = helpOf(kind.value);
    fill(submit, was ? "Save" : "Add", kbd("↵"));
  }

  function typed() {
    label();
    typedAhead = store.moves > 0;
    if (!typedAhead) store.type(field.value ? typing() : null);
  }

  function clear() {
    put({ kind: was ? FIRST_KIND : kind.value, value: "" });
  }

  function leave() {
    if (field.value || was) store.type(null);
    put({ kind: FIRST_KIND, value: "" });
    /** @type {HTMLElement | null} */ (element.querySelector(":focus"))?.blur();
  }

  async function save() {
    const draft = typing();
    if (!draft.value.trim()) return leave();
    clear();
    field.focus();
    const saved = await store.edit((contract) => {
      const at = contract.findIndex((clause) => draft.was && sameClause(clause, draft.was));
      return at < 0 ? [...contract, draft] : contract.with(at, draft);
    });
    if (!saved) put({ ...draft, value: [draft.value, field.value].filter(Boolean).join(" ") });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.isComposing) return;
    // With text in the field, the arrows belong to the caret.
    const turnsKind = event.target === field && field.value === "" && /^Arrow(Up|Down)$/.test(event.key);
    if (event.key === "Enter" && !event.shiftKey) {
      if (!event.repeat) save();
    } else if (event.key === "Escape") {
      leave();
    } else if (turnsKind) {
      kind.selectedIndex = (kind.selectedIndex + (event.key === "ArrowDown" ? 1 : kind.length - 1)) % kind.length;
      label();
    } else {
      return;
    }
    event.preventDefault();
  }

  store.addEventListener("card", () => {
    const { card } = store;
    if (!card) return;
    if (card.id !== cardID && !typedAhead) {
      put(card.typing ?? { kind: field.matches(":focus") ? kind.value : FIRST_KIND, value: "" });
    } else if (field.value) {
      store.type(typing()); // it was typed ahead, or another edit has dropped its draft
    }
    cardID = card.id;
    typedAhead = false;
    element.hidden = card.scenario;
  });
  element.addEventListener("keydown", onKey);
  afterPick(kind, () => field.focus());
  label();

  return {
    element,
    field,
    clear,
    /** @param {string} [name] the kind to start with */
    focus(name) {
      if (name && !field.value) kind.value = name;
      label();
      field.focus();
    },
    /**
     * @param {Clause} clause
     * @param {Clause} [replaced]
     */
    start(clause, replaced) {
      put({ ...clause, was: replaced });
      typed();
      field.focus();
    },
  };
}
