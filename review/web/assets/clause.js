import { h } from "./dom.js";
import { terms } from "./terms.js";
import { visible } from "./text.js";

/** The kinds of assertion, by name. A scenario's kinds are not among them. */
export const KINDS = new Map(terms.kinds.map((spec) => [spec.kind, spec]));

/** The kinds that have a key of their own. */
export const KEYED_KINDS = terms.kinds.filter((spec) => spec.key);

/** @param {string} kind */
function toneOf(kind) {
  const spec = KINDS.get(kind);
  if (!spec) return "";
  return spec.forbids ? "bad" : "good";
}

/** @param {string} kind */
export const helpOf = (kind) => KINDS.get(kind)?.help.replaceAll("`", "") ?? "";

/** @param {Clause} clause */
export function showClause({ kind, value }) {
  const label = h("span", { class: `kind ${toneOf(kind)}`, title: helpOf(kind) }, KINDS.get(kind)?.label ?? kind);
  return h("span", { class: "clause" }, label, " ", h("bdi", {}, visible(value)));
}

/** @param {Clause[]} contract */
export const showContract = (contract) =>
  h("ul", { class: "clauses" }, contract.map((clause) => h("li", {}, showClause(clause))));

/**
 * @param {Clause} a
 * @param {Clause} b
 */
export const sameClause = (a, b) => a.kind === b.kind && a.value === b.value;

/**
 * @param {Clause[]} contract
 * @param {Clause} clause
 */
export const holds = (contract, clause) => contract.some((other) => sameClause(other, clause));

/**
 * The words that a contract looks for in an answer, to be marked in it.
 * @param {Clause[]} contract
 */
export const phrasesOf = (contract) =>
  contract
    .filter(({ kind, value }) => KINDS.get(kind)?.phrase && value)
    .map(({ kind, value }) => ({ text: value, tone: toneOf(kind) }));
