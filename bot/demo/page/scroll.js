// The view moves only when its person scrolls, or asks for something new.

import { find } from "./dom.js";

const scroller = find("#scroller");
const log = find("#log");
const edges = (element) => element.getBoundingClientRect();
let height = scroller.clientHeight;

/** Makes a change while the foot of one message stays put: the lowest whose buttons are in view. */
export function keepStill(change) {
  const view = edges(scroller);
  const isInView = (element) => edges(element).bottom > view.top && edges(element).top < view.bottom;
  const seen = [...log.children].filter(isInView);
  const usable = seen.filter((one) => [...one.querySelectorAll(".row")].some(isInView));
  const anchors = [...usable.reverse(), ...seen].map((one) => [one, footOf(one)]);
  change();
  const [anchor, foot] = anchors.find(([one]) => one.isConnected) ?? [];
  if (anchor) scrollTo(scroller.scrollTop + footOf(anchor) - foot);
  else toEnd();
  // The blank that a closed panel leaves is given up to a message whose top would be out of view.
  const shift = anchor && Math.min(view.top - edges(anchor).top, view.bottom - edges(log).bottom);
  if (shift >= 1) scrollTo(scroller.scrollTop - shift);
}

export function toEnd() {
  scrollTo(scroller.scrollTop + edges(log).bottom - edges(scroller).bottom);
}

/** Scrolls no further than it takes to show the element, or the start of one that does not fit. */
export function reveal(element) {
  const [view, { top, bottom }] = [edges(scroller), edges(element)];
  scrollTo(scroller.scrollTop + Math.min(top - view.top, Math.max(bottom - view.bottom, 0)));
}

export const isBelowView = (element) => edges(element).top > edges(scroller).bottom - 40;

const footOf = (element) => edges(element.querySelector(".body") ?? element).bottom;

/** Any position can be held: margins make up for what the log lacks above or below it. */
function scrollTo(position) {
  const top = position - (parseFloat(log.style.marginTop) || 0);
  log.style.marginTop = `${Math.max(0, -top)}px`;
  log.style.marginBottom = `${Math.max(0, top + scroller.clientHeight - edges(log).height)}px`;
  // Setting it to what it is would still stop a flick.
  if (Math.abs(scroller.scrollTop - Math.max(0, top)) >= 0.5) scroller.scrollTop = Math.max(0, top);
}

// A smaller window, or a phone's keyboard, covers the top of the view rather than its foot.
new ResizeObserver(() => {
  scrollTo(scroller.scrollTop + height - scroller.clientHeight);
  height = scroller.clientHeight;
}).observe(scroller);
