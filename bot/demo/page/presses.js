// What a click on a message's control does.

import { openMentioned } from "./composer.js";
import { openMenu, openModal } from "./dialogs.js";
import { isWaiting, send } from "./line.js";
import { state } from "./state.js";
import { goTo, redraw } from "./view.js";

document.addEventListener("click", (event) => {
  const { press, menu, offer, dismiss, place, jump, command } =
    event.target.closest("a, button")?.dataset ?? {};
  const message = event.target.closest("article")?.id;
  if (press && !isWaiting(message, press)) act({ kind: "press", message, control: press });
  if (menu) openMenu(JSON.parse(offer), (values) => act({ kind: "pick", message, control: menu, values }));
  if (dismiss != null) act({ kind: "dismiss", message });
  if (place || command) event.preventDefault();
  if (place) goTo(place, jump);
  if (command) openMentioned(command);
});

async function act(request) {
  const { message } = request;
  const outcome = send(request);
  state.failed.delete(message);
  redraw();
  const { id, failed, modal } = await outcome;
  if (modal) openModal(modal, (typed) => act({ kind: "submit", message, asked: id, typed }));
  if (failed) {
    state.failed.add(message);
    redraw();
  }
}
