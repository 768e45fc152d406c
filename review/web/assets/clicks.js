// A double click is one click, wherever its second half lands.

/** Clicks this close, in milliseconds and in pixels, are one gesture even if the browser does not count them so. */
const NEAR = { time: 350, distance: 6 };

let last = { time: 0, x: 0, y: 0 };

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const byPointer = event.detail > 0 && event.isTrusted;
  // A label passes its click on to its box, at the same moment.
  if (!byPointer || event.timeStamp === last.time) return;
  const distance = Math.hypot(event.clientX - last.x, event.clientY - last.y);
  const second = event.detail > 1 || (event.timeStamp - last.time < NEAR.time && distance < NEAR.distance);
  last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  if (second && target.closest("button, a, label, input[type=checkbox]") && !target.closest(".repeats")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Drops the second click of a double click on any control, except inside an element of class "repeats". */
export function ignoreSecondClicks() {
  document.addEventListener("click", onClick, { capture: true });
}
