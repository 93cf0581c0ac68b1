// Discord's markdown.

import { h } from "./dom.js";
import { nameOf, placeName } from "./state.js";
import { when } from "./words.js";

const BLOCKS = { "#": "h3", "##": "h4", "###": "h5", "-#": "p.subtext", "-": "p.item", ">": "blockquote" };
const SPAN = String.raw`((?:\\.|[^\\])+?)`; // an escaped mark does not end it
const wrapped = (mark, tag, after = "") => [mark + SPAN + mark + after, (text) => h(tag, {}, inline(text))];
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/u.source, (mark) => mark],
  [/`([^`]+)`/.source, (code) => h("code", {}, code)],
  [/<a?:(\w+):(\d+)>/.source, (name, id) => emoji({ name, id })],
  [/<@[!&]?(\d+)>/.source, (id) => h("bdi.mention", {}, `@${nameOf(id)}`)],
  [/<#(\d+)>/.source, (id) => h("a.mention", { href: "#", "data-place": id }, h("bdi", {}, placeName(id)))],
  [
    /<\/(\w+) (\w+):\d+>/.source,
    (group, name) => h("a.mention", { href: "#", "data-command": name, dir: "ltr" }, `/${group} ${name}`),
  ],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/.source, timestamp],
  [String.raw`\[${SPAN}\]\(<?(https?://[^\s)>]+)>?\)`, (text, url) => link("a", url, inline(text))],
  [/(https?:\/\/[^\s<\u2069]*[^\s<\u2069.,:;)])/.source, (url) => link("a", url, url)],
  wrapped(String.raw`\*\*`, "strong", String.raw`(?!\*)`),
  wrapped("__", "u", "(?!_)"),
  wrapped("~~", "s"),
  [String.raw`\*(?!\s)${SPAN}\*`, (text) => h("em", {}, inline(text))],
  [String.raw`\b_${SPAN}_\b`, (text) => h("em", {}, inline(text))],
].map(([source, make]) => [new RegExp(source, "uy"), make]);

export function markdown(text) {
  const pieces = text.split(/\n?```(?:\w*\n)?(.*?)\n?```\n?/s);
  return pieces.flatMap((piece, n) =>
    n % 2 ? h("pre", {}, piece) : piece ? piece.split("\n").map(line) : [],
  );
}

export function emoji({ name, id }) {
  return id ? h("img.emoji", { src: `/emojis/${id}.png`, alt: name, draggable: "false" }) : name;
}

/** A link into Discord stays in the page. */
export function link(selector, url, ...content) {
  const [, channel, message] =
    url.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?$/) ?? [];
  if (channel) return h(selector, { href: "#", "data-place": channel, "data-jump": message }, content);
  return h(selector, { href: /^https?:/.test(url) && url, target: "_blank", rel: "noreferrer" }, content);
}

function line(text) {
  const [, mark, rest] = text.match(/^(?:(#{1,3}|-#|-|>) )?(.*)$/s);
  return h(BLOCKS[mark] ?? "p", {}, rest ? inline(rest) : h("br"));
}

function inline(text) {
  const parts = [""];
  for (let at = 0; at < text.length;) {
    const [part, length] = next(text, at);
    if (typeof part === "string") parts[parts.length - 1] += part;
    else parts.push(part, "");
    at += length;
  }
  return parts;
}

function next(text, at) {
  for (const [pattern, make] of INLINE) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found?.index === at) return [make(...found.slice(1)), found[0].length];
  }
  return [text[at], 1];
}

function timestamp(seconds, style = "f") {
  const moment = seconds * 1000;
  return h("time", { "data-live": style === "R" && moment, title: when(moment, "F") }, when(moment, style));
}
