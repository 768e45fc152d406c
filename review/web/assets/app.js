// The page's frame: its tabs, its theme, and the view that the address names.

import { api, hasStatus } from "./api.js";
import { ignoreSecondClicks } from "./clicks.js";
import { fill, h } from "./dom.js";
import { bindKeys, listenToKeys, showKeys } from "./keys.js";
import { visible } from "./text.js";
import { button, clearToast, explain, notice, toast, toasts } from "./ui.js";
import { views } from "./views.js";

const setName = h("span", { class: "set-name" });
const tabs = h("nav", { "aria-label": "Views" });
const main = h("main");
let leaving = new AbortController();

function currentView() {
  const [name, ...path] = location.hash.slice(1).split("/");
  return { view: views.find((view) => view.name === name) ?? views[0], path };
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  clearToast();
  document.body.append(toasts); // the last view may have taken them
  const { view, path } = currentView();
  fill(tabs, views.map((v) => h("a", { href: `#${v.name}`, "aria-current": v === view && "page" }, v.title)));
  // Each visit has its own root, so that a slow view cannot draw over the next.
  const root = h("div", { class: "view" });
  fill(main, root);
  try {
    await view.mount(root, { path: path.map(decodeURIComponent), signal: leaving.signal });
  } catch (error) {
    fill(root, h("div", { class: "page" }, h("div", {}, notice("warn", explain(error)))));
  }
}

/**
 * Leaves the view on screen, with whatever is unsaved in it, if no other could be fetched.
 * @param {HashChangeEvent} event
 */
async function routeIfServed(event) {
  main.setAttribute("aria-busy", "true");
  const error = await api("GET", "terms").catch((error) => error);
  main.removeAttribute("aria-busy");
  if (!hasStatus(error, 0)) return route();
  if (event.oldURL) history.replaceState(null, "", event.oldURL);
  toast(explain(error), "bad", "server");
}

/** @param {number} step */
function turnTab(step) {
  const at = views.indexOf(currentView().view);
  location.hash = views[(at + step + views.length) % views.length].name;
}

/** @type {Record<string, number>} */
const SCROLL = { ArrowUp: -0.1, ArrowDown: 0.1, PageUp: -0.85, PageDown: 0.85, " ": 0.85 };

// A page scrolls inside the frame, where a browser sends no keys until it is clicked.
const openPage = () => [...main.querySelectorAll(".page")].find((page) => page.clientHeight > 0);

/** @param {KeyboardEvent} event */
function scrollPage(event) {
  const page = openPage();
  page?.scrollBy(0, SCROLL[event.key] * page.clientHeight);
}

function toggleTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("goldset-theme", root.dataset.theme);
}

document.documentElement.dataset.theme = localStorage.getItem("goldset-theme") ?? "";
document.body.append(
  h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "goldset"), setName),
    tabs,
    button("◐", toggleTheme, { kind: "quiet", title: "Light or dark" }),
    button("Keys", showKeys, { kind: "quiet", key: "?" }),
  ),
  main,
);
bindKeys(new AbortController().signal, [
  { keys: ["[", "]"], label: "Previous or next tab", run: (event) => turnTab(event.key === "]" ? 1 : -1) },
  { keys: Object.keys(SCROLL), label: "", run: scrollPage, when: () => openPage() !== undefined, repeats: true },
  { keys: ["?"], label: "This list", run: showKeys },
]);
listenToKeys();
ignoreSecondClicks();
window.addEventListener("hashchange", routeIfServed);
window.addEventListener("unhandledrejection", (event) => toast(explain(event.reason), "bad"));
route();

/** @type {SetInfo} */
const set = await api("GET", "set");
setName.textContent = visible(set.name);
document.title = `${set.name} · goldset`;
