// No redraw happens while a finger, the mouse or the space bar is on a control. If the control moved
// or changed before it was let go, the press would be lost, or would land on another.

const CLICK_FOLLOWS_MS = 600; // on a touch screen the click comes a while after the finger lifts
const postponed = new Set();
let held = false;
let timer;

export function whenFree(draw) {
  if (held) postponed.add(draw);
  else draw();
}

function hold(event) {
  clearTimeout(timer);
  held = true;
  if (event.button || !event.target.closest("button:enabled, a")) release();
}

function release() {
  clearTimeout(timer);
  held = false;
  const draws = [...postponed];
  postponed.clear();
  for (const draw of draws) draw();
}

function releaseSoon() {
  clearTimeout(timer);
  timer = setTimeout(release, CLICK_FOLLOWS_MS);
}

addEventListener("pointerdown", hold);
addEventListener("keydown", (event) => event.key === " " && hold(event));
for (const name of ["pointerup", "keyup"]) addEventListener(name, releaseSoon);
// The window hears of a click last, once the control has acted on it.
for (const name of ["click", "pointercancel", "contextmenu", "blur"]) addEventListener(name, release);
