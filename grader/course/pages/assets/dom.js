// Holds the data, and the pieces that every view is built from. Text is never parsed as HTML.

/** @typedef {Node | string | number | boolean | null | undefined | {[at: number]: Child}} Child */

/** @param {string} id */
const byId = (id) => document.getElementById(id);
/** @type {ClassData} */
const report = JSON.parse(document.querySelector(".class-data").textContent);
const detailBlocks = document.querySelectorAll(".detail-data");
/** @type {Student[]} */
const students = Array.from(document.querySelectorAll(".row-data"), (block, index) =>
  ({ name: "(no name)", index, skipped: [], ...JSON.parse(block.textContent) }));
const studentsByKey = new Map(students.map((student) => [student.key, student]));
for (const file of report.skipped) if (file.key) studentsByKey.get(file.key)?.skipped.push(file);

// The problem being looked at, and the students that the table shows, in its order.
const view = { problem: 0, shown: students };
const problem = () => report.problems[view.problem];
/** @param {Student} student */
const markOf = (student) => student.marks[view.problem];
/** @type {(student: Student) => Detail[]} */
const detailsOf = (student) => JSON.parse(detailBlocks[student.index].textContent);

/** @type {Record<string, string>} */
const STATUS = {
  AC: "accepted", WA: "wrong answer", TLE: "time limit", MLE: "memory limit", OLE: "output limit",
  RE: "run-time error", CE: "does not compile", JE: "judge error", ambiguous: "ambiguous",
  missing: "missing", waiting: "being judged",
};
/** @type {Record<string, string>} */
const CODES = { A: "AC", W: "WA", T: "TLE", M: "MLE", O: "OLE", R: "RE", C: "CE", J: "JE" };
/** @param {string | undefined} letter */
const isFailure = (letter) => letter !== undefined && letter !== "A" && letter !== "J";

/**
 * el("p.muted", children...): children are nodes, texts, lists of them, or nothing.
 * @param {string} kind
 * @param {Child[]} children
 */
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, children);
}

/**
 * @param {HTMLElement} node
 * @param {Child[]} children
 */
function fill(node, ...children) {
  if (node.firstChild) node.replaceChildren();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child || child === 0) node.append(child instanceof Node ? child : String(child));
  };
  add(children);
  return node;
}

/**
 * @param {string} kind
 * @param {() => void} action
 * @param {Child[]} children
 */
function button(kind, action, ...children) {
  const node = /** @type {HTMLButtonElement} */ (el("button" + kind, children));
  node.addEventListener("click", action);
  return node;
}

/**
 * Its content is built when it is first opened.
 * @param {Child} summary
 * @param {() => Child} content
 */
function fold(summary, content, open = false) {
  const node = /** @type {HTMLDetailsElement} */ (el("details", el("summary", summary)));
  const build = () => node.children.length === 1 && node.append(el("div", content()));
  node.addEventListener("toggle", build);
  node.open = open;
  if (open) build();
  return node;
}

/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/**
 * Rounded down, so that only a full score shows as 100.
 * @param {number | undefined} score
 */
const scoreText = (score) => score === undefined ? "–" : String(Math.floor(score * 100 + 1e-6) / 100);
/** @param {number} micro */
const timeText = (micro) =>
  micro >= 1e6 ? `${+(micro / 1e6).toFixed(2)} s` : `${+(micro / 1e3).toFixed(micro < 1e4 ? 1 : 0)} ms`;
/** @param {string} status */
const badge = (status) => el("span.badge." + status, STATUS[status]);
/** @param {Student} student */
const nameOf = (student) => [student.name, student.id && [" ", el("small", student.id)]];
/** @param {Student} student */
const link = (student, at = view.problem) =>
  button(".link", () => openStudent({ student, problem: at }), nameOf(student));
/** @param {number[]} indices */
const names = (indices) => el("p.names", indices.map((index) => link(students[index])));

/** @param {Mark} mark */
function remarksOn(mark) {
  /** @param {string} text */
  const tag = (text) => [el("span.badge.tag", text), " "];
  const { adjusted } = mark;
  const from = adjusted?.from === undefined ? "" : ` from ${scoreText(adjusted.from)}`;
  return [
    mark.late && tag("late"), mark.lucky && tag("lucky"), adjusted && tag("adjusted" + from),
    [adjusted?.reason, ...mark.notes].filter(Boolean).join("; "),
  ];
}

/**
 * Where a key moves to in a list of `count`, or undefined for any other key.
 * @param {string} key
 * @param {number} at
 * @param {number} count
 */
function stepTo(key, at, count) {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: count, Home: -count }[key];
  return step && Math.max(0, Math.min(count - 1, at + step));
}
