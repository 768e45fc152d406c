import { h } from "../dom.js";

/**
 * The selection, cut to the one text of the card in which it starts.
 * @param {HTMLElement} card
 */
function selectedRange(card) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0).cloneRange();
  const start = range.startContainer;
  const text = (start instanceof Element ? start : start.parentElement)?.closest(".prose");
  if (!text || !card.contains(text)) return null;
  if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
  return range.toString().trim() ? range : null;
}

/**
 * The words of a card's texts, as ranges.
 * @param {HTMLElement} card
 */
function wordsOf(card) {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  const words = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.parentElement?.closest(".prose") || node.parentElement.closest("details:not([open])")) continue;
    for (const { index, segment, isWordLike } of segmenter.segment(node.textContent ?? "")) {
      if (isWordLike) words.push({ node, start: index, end: index + segment.length });
    }
  }
  return words;
}

/**
 * Selecting words in a card, by pointer or by keys, and a menu of what can be done with them.
 * @param {HTMLElement} card
 * @param {HTMLElement[]} buttons
 * @param {AbortSignal} signal
 */
export function wordPicker(card, buttons, signal) {
  const menu = h("div", { class: "menu", role: "toolbar", hidden: true }, buttons);
  /** @type {ReturnType<typeof wordsOf>} */
  let words = [];
  let anchor = 0;
  let focus = 0;

  function place() {
    const box = selectedRange(card)?.getBoundingClientRect();
    menu.hidden = !box;
    if (!box) return;
    menu.style.left = `${Math.max(8, Math.min(box.left, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(8, box.top - menu.offsetHeight - 8)}px`;
  }

  function select() {
    const first = words[Math.min(anchor, focus)];
    const last = words[Math.max(anchor, focus)];
    getSelection()?.setBaseAndExtent(first.node, first.start, last.node, last.end);
    const word = topOf(focus);
    const view = card.getBoundingClientRect();
    if (word < Math.max(0, view.top) + 60 || word > Math.min(view.bottom, innerHeight) - 120) {
      for (const scroller of [card, card.parentElement]) scroller?.scrollBy(0, word - innerHeight / 2);
    }
  }

  /** @param {number} at */
  function topOf(at) {
    const range = new Range();
    range.setStart(words[at].node, words[at].start);
    range.setEnd(words[at].node, words[at].end);
    return range.getBoundingClientRect().top;
  }

  document.addEventListener("selectionchange", place, { signal });
  document.addEventListener("scroll", place, { signal, capture: true });
  card.addEventListener("pointerdown", () => {
    words = [];
  });

  return {
    menu,
    /** Returns the selected words, and lets them go. */
    take() {
      const text = selectedRange(card)?.toString().trim() ?? "";
      getSelection()?.removeAllRanges();
      words = [];
      return text;
    },
    picking: () => words.length > 0 && selectedRange(card) !== null,
    /** Selects the first word of the logged output, or else of the card. */
    start() {
      words = wordsOf(card);
      focus = Math.max(0, words.findIndex(({ node }) => node.parentElement?.closest(".suggestion > .prose")));
      anchor = focus;
      if (words.length > 0) select();
    },
    /**
     * Moves by a word or a line. With Shift, the selection grows instead.
     * @param {KeyboardEvent} event
     */
    move(event) {
      const step = /Right|Down/.test(event.key) ? 1 : -1;
      const line = topOf(focus);
      do {
        if (!words[focus + step]) break;
        focus += step;
      } while (/Up|Down/.test(event.key) && Math.abs(topOf(focus) - line) < 8);
      if (!event.shiftKey) anchor = focus;
      select();
    },
  };
}
