// Light or dark: the system's, until the button says otherwise.

import { find } from "./dom.js";

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;

find("#theme").onclick = () => {
  const dark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
};
