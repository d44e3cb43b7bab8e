// What class_report_test.cpp does and sees in the browser.

/** @type {(selector: string) => HTMLElement} */
const one = (selector) => document.querySelector(selector);
/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
/** @param {number} at */
const column = (at) => all("#table tbody tr").map((row) => row.children[at].textContent);
const count = () => one("#count").textContent;
const openedName = () => one("dialog[open] h2")?.textContent;
/** @param {string} key */
const press = (key) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

/** @param {string} text */
function search(text) {
  document.querySelector("input").value = text;
  one("#search").dispatchEvent(new Event("input"));
  return column(0).join();
}

/** @type {(selector: string, right?: number, down?: number) => number[]} a point in it, to click */
function pointIn(selector, right = 5, down = 5) {
  one(selector).scrollIntoView({ block: "center" });
  const { x, y } = one(selector).getBoundingClientRect();
  return [x + right, y + down];
}

const nextFrame = () => new Promise(requestAnimationFrame);
/** @type {Promise<unknown>} */
let wentBack;
const expectBack = () => {
  wentBack = new Promise((done) => addEventListener("popstate", done, { once: true }));
};
const arrived = () => wentBack.then(nextFrame).then(nextFrame).then(() => "");

function closeStudent() {
  expectBack();
  one("#close").click();
  return arrived();
}

const teachersPlace = () => [openedName(), count(), document.querySelector("input").value, scrollY,
  one("#students .scroll").scrollTop, one("th[aria-sort]").textContent].join("|");

// Opens every folded section, and lists what overflows the screen or a cell, or scrolls sideways.
// Only the grid may do that.
async function tooWide() {
  for (const node of all("details")) node.setAttribute("open", "");
  await nextFrame().then(nextFrame);
  const { clientWidth } = document.documentElement;
  return all("html, body *").filter((node) => !node.closest("#grid") && (
    node.getBoundingClientRect().right > clientWidth + 1 ||
    ((node.matches("td, th") || getComputedStyle(node).overflowX === "auto") &&
      node.scrollWidth > node.clientWidth + 1)))
    .slice(0, 5).map((node) => node.outerText.slice(0, 20) + node.tagName).join();
}

/** @type {(name: string, score: string) => boolean} by their selectors */
function isBeside(name, score) {
  const [left, right] = [name, score].map((selector) => one(selector).getBoundingClientRect());
  return left.right <= right.left + 1 && right.top < left.bottom && left.width > 120;
}

// Uses the report as a teacher would, and gives what it saw: one `name=value` a line.
async function tour() {
  const seen = [""];
  /** @type {(name: string, value: unknown) => number} */
  const see = (name, value) => seen.push(`${name}=${value}`);
  const before = column(0).length;
  one("#students .scroll").scrollTop = 1e6;
  one("#students .scroll").dispatchEvent(new Event("scroll"));
  see("rows", [count(), before, column(0).length]);
  see("figures", all("dd").slice(0, 4).map((figure) => figure.textContent).join("|"));
  see("attention", all("#attention summary .badge").map((topic) => topic.textContent).join("|"));
  see("groups", all("#groups summary").map((group) => group.textContent).join("|"));
  see("identical", one("#identical").textContent);
  see("lucky", one("#challenges h3").textContent);
  const canvas = document.querySelector("canvas");
  see("drawn", canvas.getContext("2d").getImageData(175, 34, 1, 1).data[3] > 0 && canvas.height < 1000);

  for (const order of ["ascending", "descending"]) {
    one("th.by-score button").click();
    one("#table tbody button").focus();
    press("End");
    see(order, [one("th.by-score").getAttribute("aria-sort"), column(2)[0], column(2).at(-1)]);
  }
  one("th.by-name button").click();
  one("#hardest button").click();
  see("failing", count());
  one("#clear").click();
  search("나다".normalize("NFD"));
  see("found", column(0));
  search("no such student");
  see("none", column(0).length);

  search("STUDENT 99");
  one(":focus").blur();
  press("/");
  see("slash", document.activeElement.id);
  press("ArrowDown");
  press("End");
  press("ArrowUp");
  see("stops", all("#table tbody button").filter((node) => node.tabIndex === 0).length);
  one(":focus").click();
  see("opened", openedName());
  press("ArrowRight");
  see("next", openedName());
  await closeStudent();
  see("returned", document.activeElement.textContent);
  one("#grid").focus();
  ["ArrowDown", "ArrowRight", "Enter"].forEach(press);
  see("cell", `${one("#cell").textContent}|${openedName()}`);
  await closeStudent();

  search("onerror");
  one("#table tbody button").click();
  see("source", all("dialog section:first-child > pre.lines").at(-1).textContent);
  see("output", all("dialog .panes pre")[2].textContent);
  dispatchEvent(new Event("beforeprint"));
  see("injected", all("img").length);
  await closeStudent();

  search("");
  all("#problems button")[1].click();
  see("second", one("dd").textContent);
  return [...seen, ""].join("\n");
}
