// Menus, modals and a command's options. They open above the messages, so no redraw can disturb them.

import { find, h } from "./dom.js";
import { send } from "./line.js";
import { emoji, markdown } from "./markdown.js";
import { optionsOf, peopleHere, rolesHere, state } from "./state.js";
import { t } from "./words.js";

const TEXT_INPUT = 4;
const [INTEGER, BOOLEAN, USER, ROLE] = [4, 5, 6, 8];
const dialog = find("dialog");

// A drag that selects text may end on the backdrop, so only a press that began there closes the dialog.
let onBackdrop = false;
dialog.onpointerdown = ({ target }) => (onBackdrop = target === dialog);
dialog.onclick = ({ target }) =>
  ((onBackdrop && target === dialog) || target.closest(".close")) && dialog.close();

/** Calls `done` with the values picked. */
export function openMenu(menu, done) {
  const { options, min_values: least = 1, max_values: most = 1 } = menu;
  const text = (option) => [
    h("span", {}, option.emoji && emoji(option.emoji), option.label),
    option.description && h("small", {}, option.description),
  ];
  if (least === 1 && most === 1) {
    const choice = (option) =>
      h(
        "button.choice",
        { value: option.value, "aria-current": option.default && "true", autofocus: option.default },
        text(option),
      );
    open(menu.placeholder, options.map(choice), null, (_, chosen) => done([chosen.value]));
    return;
  }
  const box = (option) =>
    h(
      "label.choice",
      {},
      text(option),
      h("input", { type: "checkbox", name: "picked", value: option.value, checked: option.default }),
    );
  const form = open(menu.placeholder, options.map(box), t("confirm"), (data) => done(data.getAll("picked")));
  form.onchange = () => {
    const count = new FormData(form).getAll("picked").length;
    form.querySelector(".primary").disabled = count < least || count > most;
  };
  form.onchange();
}

/** Calls `done` with what was typed or picked, by custom id. */
export function openModal(modal, done) {
  const input = (part) =>
    h(part.style === 2 ? "textarea" : "input", {
      name: part.custom_id,
      placeholder: part.placeholder,
      required: part.required !== false,
      ...lengths(part),
    });
  const select = (part) =>
    h(
      "select",
      { name: part.custom_id, required: part.required !== false },
      h("option", { value: "", hidden: part.required !== false }, part.placeholder),
      optionsOf(part).map((one) => h("option", { value: one.value, selected: one.default }, one.label)),
    );
  const ask = (part) => {
    if (part.content) return h("div.text", {}, markdown(part.content));
    const { label, description, component } = part;
    if (component.type !== TEXT_INPUT) return field(label, description, select(component));
    return field(label, description, Object.assign(input(component), { value: component.value ?? "" }));
  };
  const form = open(modal.title, modal.components.map(ask), t("send"), (data) =>
    done(Object.fromEntries(data)),
  );
  form.querySelector("input, textarea, select")?.focus();
}

/** Calls `done` with the options that were given a value. `typed` has some of them already. */
export function openCommand(command, typed, done) {
  const fields = command.options.map((option) => {
    const input = optionInput(option, typed[option.name]);
    const offers = option.autocomplete && autocomplete(command, option, input);
    return [field(option.name, option.description, input), offers];
  });
  const form = open(command.title, fields, t("send"), (data) => {
    const given = command.options.filter((option) => data.get(option.name));
    const value = ({ name, type }) =>
      type === INTEGER
        ? Number(data.get(name))
        : type === BOOLEAN
          ? data.get(name) === "true"
          : data.get(name);
    done(Object.fromEntries(given.map((option) => [option.name, value(option)])));
  });
  form.dir = "ltr"; // commands are in English, as Discord has no Persian locale
  form.querySelector(".primary").focus();
}

/** A list of the bot's choices for what is in `input`. Picking one puts its value there. */
function autocomplete(command, option, input) {
  const list = h("div.offers");
  const offer = ({ name, value }) =>
    Object.assign(h("button.choice", { type: "button" }, h("span", {}, name)), {
      onclick: () => {
        input.value = value;
        list.replaceChildren();
      },
    });
  input.onfocus = input.oninput = async () => {
    const typed = input.value;
    const act = { kind: "autocomplete", place: state.place, name: command.name, option: option.name, typed };
    const { choices = [] } = await send(act);
    if (input.value !== typed) return; // a newer answer is on its way
    list.replaceChildren(...choices.map(offer));
    list.scrollIntoView({ block: "nearest" });
  };
  return list;
}

function optionInput(option, typed) {
  const common = { name: option.name, required: option.required };
  const choices = choicesOf(option);
  if (!choices) {
    const range = option.type === INTEGER && { type: "number", min: option.min_value, max: option.max_value };
    return h("input", { ...common, ...lengths(option), ...range, value: typed });
  }
  const meant = (...names) => names.some((name) => `${name}`.toLowerCase() === typed?.toLowerCase());
  const entries = choices.map(({ name, value }) =>
    h("option", { value: `${value}`, selected: meant(name, value) }, name),
  );
  return h("select", common, h("option", { value: "" }, "–"), entries);
}

function choicesOf(option) {
  const named = { [USER]: peopleHere, [ROLE]: rolesHere }[option.type]?.();
  if (named) return named.map(({ name, id }) => ({ name, value: id }));
  if (option.type === BOOLEAN)
    return [true, false].map((value) => ({ name: t(value ? "yes" : "no"), value }));
  return option.choices?.length && option.choices;
}

const lengths = (part) => ({ minlength: part.min_length, maxlength: part.max_length });
const field = (name, note, input) =>
  h("label.field", {}, h("b", {}, name), note && h("small", {}, note), input);

function open(title, content, action, done) {
  const form = h(
    "form",
    { method: "dialog", autocomplete: "off" },
    h(
      "div.title",
      {},
      h("h2", {}, title),
      h("button.close", { type: "button", "aria-label": t("close") }, "×"),
    ),
    h("div.fields", {}, content),
    action && h("button.button.primary", {}, action),
  );
  form.onsubmit = ({ submitter }) => done(new FormData(form), submitter);
  dialog.replaceChildren(form);
  dialog.ariaLabel = title;
  if (!dialog.open) dialog.showModal();
  return form;
}
