// The slash-command box, built from the commands that the bot registered.

import { openCommand } from "./dialogs.js";
import { find, h } from "./dom.js";
import { send } from "./line.js";
import { state } from "./state.js";
import { t } from "./words.js";

const form = find("#composer");
const input = find("#composer input");
const list = find("#suggestions");
const failure = find("#composer .failure");
let matches = [];
let active = 0;

export function drawComposer() {
  input.placeholder = t("compose");
}

/** What a click on a command's mention does. */
export function openMentioned(name) {
  const command = allCommands().find((one) => one.name === name);
  if (command) choose(command);
}

const allCommands = () =>
  state.commands.flatMap((group) =>
    group.options.map((one) => ({ options: [], ...one, title: `/${group.name} ${one.name}` })),
  );

function suggest() {
  const words =
    input.value
      .split(/\w+:/)[0]
      .toLowerCase()
      .match(/[^\s/]+/g) ?? [];
  matches = allCommands().filter(({ title }) => words.every((word) => title.includes(word)));
  highlight(
    Math.max(
      0,
      matches.findIndex(({ name }) => name === words.at(-1)),
    ),
  );
}

function highlight(place) {
  active = place;
  const entry = ({ title, description }, n) =>
    h(
      "div.choice",
      { id: `command-${n}`, role: "option", "data-n": n, "aria-selected": `${n === active}` },
      h("span", {}, title),
      h("small", {}, description),
    );
  list.replaceChildren(...(matches.length ? matches.map(entry) : [h("small", {}, t("noCommand"))]));
  show(true);
  input.setAttribute("aria-activedescendant", `command-${active}`);
  list.children[active].scrollIntoView({ block: "nearest" });
}

function show(open) {
  list.hidden = !open;
  input.ariaExpanded = open;
}

function choose(command) {
  const typed = Object.fromEntries(
    [...input.value.matchAll(/(\w+):\s*(\S+)/g)].map((found) => found.slice(1)),
  );
  const run = async (options) => {
    input.value = "";
    input.blur();
    const act = { kind: "command", place: state.place, name: command.name, options };
    failure.hidden = !(await send(act)).failed;
  };
  input.blur();
  if (command.options.length) openCommand(command, typed, run);
  else run({});
}

input.onfocus =
  input.oninput =
  input.onclick =
    () => {
      failure.hidden = true;
      suggest();
    };
input.onblur = () => show(false);
input.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") input.blur();
  if (step && matches.length) {
    event.preventDefault();
    highlight((active + step + matches.length) % matches.length);
  }
};
list.onmousedown = (event) => event.preventDefault(); // the input keeps the focus, so the list stays for the click
list.onclick = ({ target }) => {
  const entry = target.closest("[data-n]");
  if (entry) choose(matches[entry.dataset.n]);
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (matches[active]) choose(matches[active]);
};
addEventListener("keydown", ({ key, target }) => key === "/" && !target.closest("dialog") && input.focus());
