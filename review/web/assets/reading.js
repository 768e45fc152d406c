import { h } from "./dom.js";

/** A line may be cut by this many pixels and still be read. */
const SLACK = 8;

/**
 * Follows which texts a person has had on screen in a pane, since no logged text may be committed unseen.
 * A jump, such as to a selection, passes over text without showing it, and a closed fold shows none.
 * The texts that count have the class "prose", come before `end`, and lie in nothing of class "optional".
 * @param {HTMLElement} pane
 */
export function reading(pane) {
  const end = h("div", { hidden: true });
  /** @type {Map<string, number>} for each text, the share of it, from its top, that has been on screen */
  const reached = new Map();
  let cardID = "";
  // On a narrow screen the pane scrolls together with its neighbour.
  const scroller = () => (getComputedStyle(pane).overflowY === "auto" ? pane : (pane.parentElement ?? pane));

  /** @param {Element} text */
  const shareOf = (text) => (text.textContent?.trim() ? (reached.get(text.textContent) ?? 0) : 1);

  /** @param {Element} text */
  const afterEnd = (text) => end.isConnected && end.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;

  /** @param {Element} text */
  const isUnread = (text) => !text.closest(".optional") && !afterEnd(text) && shareOf(text) < 1;

  /** @param {Element} [within] */
  const unread = (within = pane) => [...within.querySelectorAll(".prose")].filter(isUnread);

  function noteShown() {
    if (!pane.offsetParent) return;
    const view = scroller().getBoundingClientRect();
    for (const text of unread()) {
      if (text.closest("details:not([open])")) continue;
      const { top, bottom, height } = text.getBoundingClientRect();
      const readUpTo = top + shareOf(text) * height;
      if (readUpTo < view.top - SLACK || readUpTo >= view.bottom) continue;
      reached.set(text.textContent ?? "", bottom <= view.bottom + SLACK ? 1 : (view.bottom - top) / height);
    }
  }

  new ResizeObserver(noteShown).observe(pane); // a pane may be filled before it is on the page
  pane.addEventListener("toggle", noteShown, { capture: true });

  return {
    end,
    noteShown,
    unread,
    /** @param {number} pages */
    scroll(pages) {
      scroller().scrollBy(0, pages * scroller().clientHeight);
      noteShown();
    },
    /** @param {string} id of the card that the pane has just been filled with */
    drawn(id) {
      if (id !== cardID) scroller().scrollTop = 0;
      cardID = id;
      noteShown();
    },
    /**
     * Reports whether all of the text has been on screen. If not, it opens the folds and scrolls to what has not.
     * That is noted only later, once the caller's message has taken its room.
     */
    seenOrScroll() {
      noteShown();
      const texts = unread();
      if (texts.length === 0) return true;
      for (const fold of pane.querySelectorAll("details")) fold.open ||= texts.some((text) => fold.contains(text));
      const { top, height } = texts[0].getBoundingClientRect();
      const heading = 48;
      scroller().scrollBy(0, top + shareOf(texts[0]) * height - scroller().getBoundingClientRect().top - heading);
      return false;
    },
  };
}
