// The data, and the pieces that every view is built from. Text only ever becomes text nodes.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(document.querySelector(".class-data").textContent);
const detailBlocks = document.querySelectorAll(".detail-data");
const students = Array.from(document.querySelectorAll(".row-data"), (block, index) =>
  ({ name: "(no name)", index, skipped: [], ...JSON.parse(block.textContent) }));
const studentsByKey = new Map(students.map((student) => [student.key, student]));
for (const file of report.skipped) if (file.key) studentsByKey.get(file.key)?.skipped.push(file);

// The problem being looked at, and the students that the table shows, in its order.
const view = { problem: 0, shown: students };
const problem = () => report.problems[view.problem];
const markOf = (student) => student.marks[view.problem];
const detailsOf = (student) => JSON.parse(detailBlocks[student.index].textContent);

const STATUS = {
  AC: "accepted", WA: "wrong answer", TLE: "time limit", MLE: "memory limit", OLE: "output limit",
  RE: "run-time error", CE: "does not compile", JE: "judge error", ambiguous: "ambiguous",
  missing: "missing",
};
const CODES = { A: "AC", W: "WA", T: "TLE", M: "MLE", O: "OLE", R: "RE", C: "CE", J: "JE" };
const isFailure = (letter) => letter !== undefined && letter !== "A" && letter !== "J";

// el("p.muted", children...): children are nodes, texts, lists of them, or nothing.
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, children);
}

function fill(node, ...children) {
  if (node.firstChild) node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

function button(kind, action, ...children) {
  const node = el("button" + kind, children);
  node.addEventListener("click", action);
  return node;
}

// Its content is built when it is first opened.
function fold(summary, content, open = false) {
  const node = el("details", el("summary", summary));
  const build = () => node.children.length === 1 && node.append(el("div", content()));
  node.addEventListener("toggle", build);
  node.open = open;
  if (open) build();
  return node;
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
// Rounded down, so that only a full score shows as 100.
const scoreText = (score) => score === undefined ? "–" : String(Math.floor(score * 100 + 1e-6) / 100);
const timeText = (micro) =>
  micro >= 1e6 ? `${+(micro / 1e6).toFixed(2)} s` : `${+(micro / 1e3).toFixed(micro < 1e4 ? 1 : 0)} ms`;
const badge = (status) => el("span.badge." + status, STATUS[status]);
const nameOf = (student) => [student.name, student.id && [" ", el("small", student.id)]];
const link = (student, at = view.problem) =>
  button(".link", () => openStudent(student, at), nameOf(student));
const names = (indices) => el("p.names", indices.map((index) => link(students[index])));

function remarksOn(mark) {
  const tag = (text) => [el("span.badge.tag", text), " "];
  const { adjusted } = mark;
  const from = adjusted?.from === undefined ? "" : ` from ${scoreText(adjusted.from)}`;
  return [
    mark.late && tag("late"), mark.lucky && tag("lucky"), adjusted && tag("adjusted" + from),
    [adjusted?.reason, ...mark.notes].filter(Boolean).join("; "),
  ];
}

// Where a key moves to in a list of `count`, or undefined for any other key.
function stepTo(key, at, count) {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: count, Home: -count }[key];
  return step && Math.max(0, Math.min(count - 1, at + step));
}
