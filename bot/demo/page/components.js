// One message, and Discord's components in it.

import { h } from "./dom.js";
import { isWaiting } from "./line.js";
import { emoji, link, markdown } from "./markdown.js";
import { nameOf, optionsOf, state } from "./state.js";
import { size, t, when } from "./words.js";

const RIGHT_TO_LEFT = "\u200f"; // the mark with which the bot starts each line of such a language
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };
const PARTS = {
  1: (row, message) => h("div.row", {}, parts(row.components, message)),
  2: button,
  3: menu,
  5: menu,
  6: menu,
  8: menu,
  9: (section, message) =>
    h(
      "div.section",
      {},
      h("div", {}, parts(section.components, message)),
      parts([section.accessory], message),
    ),
  10: (text) => h("div.text", {}, markdown(text.content)),
  11: (thumbnail, message) => picture(fileAt(thumbnail.media, message), thumbnail.description),
  12: (gallery, message) =>
    gallery.items.map((item) => picture(fileAt(item.media, message), item.description)),
  13: (part, message) => download(fileAt(part.file, message)),
  14: (separator) => h(separator.divider === false ? "hr.blank" : "hr"),
  17: container,
};

export function article(message) {
  const { id, command, content, components, ephemeral } = message;
  const plain = components.every((part) => part.type === 1);
  const firstText = content || JSON.stringify(components).match(/"content":"[^"]*/)?.[0] || "";
  const pings = (one) => message.pinged.includes(one);
  return h(
    [state.me, ...state.roles.map((role) => role.id)].some(pings) ? "article.pinged" : "article",
    { id },
    h(
      "div.byline",
      {},
      h("img.avatar", { src: "/page/icon.svg", alt: "" }),
      h("b", {}, state.bot),
      h("span.badge", {}, t("app")),
      h("time", {}, when(message.at, "t")),
      command && h("span", {}, t("used", { name: nameOf(message.answers), command })),
    ),
    h(
      "div.body",
      { dir: firstText.includes(RIGHT_TO_LEFT) ? "rtl" : "ltr" },
      message.loading && h("p.subtext", {}, t("thinking", { name: state.bot })),
      content && h("div.text", {}, markdown(content)),
      plain && message.files.map((file) => (file.width ? picture(file) : download(file))),
      parts(components, message),
    ),
    h(
      "footer",
      {},
      ephemeral && [h("span", {}, t("ephemeral")), h("button", { "data-dismiss": true }, t("dismiss"))],
      state.failed.has(id) && h("span.failure", { role: "alert" }, t("failed")),
    ),
  );
}

export function picture(file, alt = "") {
  return file && h("img.picture", { src: file.url, width: file.width, height: file.height, alt });
}

const parts = (components, message) => components.map((part) => PARTS[part.type]?.(part, message));
const fileAt = ({ url }, message) => message.files.find((file) => url === `attachment://${file.name}`);

function container(part, message) {
  const box = h("div.container", {}, parts(part.components, message));
  if (part.accent_color != null)
    box.style.setProperty("--edge", `#${part.accent_color.toString(16).padStart(6, 0)}`);
  return box;
}

function button(part, message) {
  const face = [part.emoji && emoji(part.emoji), part.label && h("span", {}, part.label)];
  if (part.url) return link("a.button.secondary", part.url, face);
  return h(
    `button.button.${STYLES[part.style]}`,
    { "data-press": part.custom_id, ...standing(part, message) },
    face,
  );
}

function menu(sent, message) {
  const part = { ...sent, options: optionsOf(sent) };
  const chosen = part.options.filter((option) => option.default).map((option) => option.label);
  const label = chosen.length
    ? h("span", {}, chosen.join(" | "))
    : h("span.placeholder", {}, part.placeholder);
  // It opens as it was drawn, even if its message has changed since.
  const attributes = {
    "data-menu": part.custom_id,
    "data-offer": JSON.stringify(part),
    "aria-haspopup": "dialog",
    title: part.placeholder,
  };
  return h("button.menu", { ...attributes, ...standing(part, message) }, label);
}

function standing(part, message) {
  return { disabled: part.disabled, "aria-busy": isWaiting(message.id, part.custom_id) && "true" };
}

function download(file) {
  return h(
    "a.file",
    { href: file.url, download: file.name },
    h("b", {}, file.name),
    h("small", {}, size(file.size)),
  );
}
