// Keeps results live, and sends forms without leaving the page, so that a refusal loses no typing.
// The server renders all HTML. Without this script the pages still work, by plain forms.
"use strict";

/** @returns {null} */
const noAnswer = () => null;

/** @param {Response} response */
async function livePartOf(response) {
  const text = await response.text();
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  const part = isPage && new DOMParser().parseFromString(text, "text/html").getElementById("live");
  return part || notice(isPage ? `The server answered with status ${response.status}.` : text);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function notice(text, className = "callout fault") {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

/**
 * Replaces `part` with its newer versions, for as long as the server asks for that.
 * @param {HTMLElement} part
 * @param {string} url
 */
async function follow(part, url) {
  const start = Date.now();
  while (part.isConnected && part.dataset.poll !== undefined) {
    const pause = part.dataset.poll ? 2000 : Math.min(100 + (Date.now() - start) / 4, 5000);
    await new Promise((done) => setTimeout(done, pause));
    if (document.hidden) continue;
    const response = await fetch(url).catch(noAnswer);
    if (!response || response.status >= 500) continue; // the server may be restarting
    const fresh = await livePartOf(response);
    if (fresh.isEqualNode(part)) continue;
    const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
    part.replaceChildren(...(response.ok ? fresh.childNodes : [fresh]));
    if (fresh.dataset.poll === undefined) delete part.dataset.poll;
    if (focused) Array.from(part.querySelectorAll("a")).find((a) => a.getAttribute("href") === focused)?.focus();
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function send(form, button) {
  const show = (/** @type {HTMLElement} */ part) => {
    form.querySelector(".outcome")?.remove();
    part.removeAttribute("id");
    part.classList.add("outcome");
    button.parentElement.after(part);
    return part;
  };
  const body = new FormData(form);
  const size = Array.from(body.values(), (value) => new Blob([value]).size).reduce((a, b) => a + b, 0);
  if (size > Number(form.dataset.most)) return show(notice("This is too large. Send only the source files."));
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await fetch(url, { method: "POST", body }).catch(noAnswer);
  if (!response) return show(notice("The server did not answer. Try again in a moment."));
  if (response.ok && "saves" in button.dataset) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.querySelector(".score").replaceWith(page.querySelector(".score"));
    return show(notice("Saved.", "muted"));
  }
  if (response.ok && !("inPlace" in button.dataset)) return location.assign(response.url);
  follow(show(await livePartOf(response)), response.url);
}

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  if (button.dataset.confirm) {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
    return;
  }
  if (!form.closest("main") || !form.hasAttribute("action")) return;
  event.preventDefault();
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  try {
    await send(form, button);
  } finally {
    button.ariaDisabled = null;
  }
});

addEventListener("click", async (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-copy]");
  if (!button) return;
  const text = Array.from(button.closest("figure").querySelectorAll("pre")).at(-1);
  getSelection().selectAllChildren(text);
  // Browsers give the clipboard only to pages with TLS, and to localhost.
  const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

addEventListener("DOMContentLoaded", () => {
  const live = document.getElementById("live");
  if (live) follow(live, location.href);

  const language = document.querySelector("select");
  if (language) {
    const last = localStorage.getItem("language");
    if (Array.from(language.options).some((option) => option.value === last)) language.value = last;
    language.addEventListener("change", () => localStorage.setItem("language", language.value));
  }

  /** @type {{render(tex: string, node: Element, options: object): void} | undefined} */
  const katex = Reflect.get(window, "katex");
  for (const formula of document.querySelectorAll("x-equation")) {
    const displayMode = formula.getAttribute("type") === "display";
    katex?.render(formula.textContent, formula, { displayMode, throwOnError: false });
  }
});
