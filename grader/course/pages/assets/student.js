// One student's work: the chosen test, the first difference, every test and the source.

/**
 * @param {number} number
 * @param {Child[]} content
 */
function numberedLine(number, ...content) {
  const line = el("span", content);
  line.dataset.n = String(number);
  return line;
}

/**
 * @param {string} label
 * @param {Excerpt} excerpt
 */
function excerptPane(label, excerpt) {
  const lines = excerpt.lines.map(({ n, text, rest = "", marked }) => {
    const token = rest.match(/^\s?\S*/)[0];
    return numberedLine(n, text, marked && el("mark", token), rest.slice(token.length));
  });
  const partial = excerpt.continues || excerpt.lines[0]?.n > 1;
  return el("figure", el("figcaption", label, partial && ` (part of ${excerpt.size})`),
    el("pre.lines", lines.length ? lines : el("em", "nothing")));
}

/** @param {string} hint */
const hintView = (hint) => el("p.callout", el("b", "Hint: "), hint);

/**
 * @param {string} heading
 * @param {Case} shown
 */
function caseView(heading, { verdict, message, detail, explanation }) {
  return [
    el("h3", heading), el("p", badge(verdict), " ", message),
    detail && el("div.panes", detail.given?.map((part) => excerptPane(part.heading, part.text)),
      excerptPane("Input", detail.input),
      detail.expected && excerptPane("Expected", detail.expected),
      excerptPane(detail.dialogue ? "End of the dialogue" : "Output", detail.output),
      detail.errors.lines.length > 0 && excerptPane("Standard error", detail.errors)),
    explanation && el("pre", explanation), detail?.hints.map(hintView),
  ];
}

/**
 * @param {Detail} detail
 * @param {number} test
 */
function messageOf({ messages }, test) {
  const message = messages[test];
  return String(typeof message === "number" ? messages[message] : message);
}

/**
 * @param {Mark} mark
 * @param {Detail} detail
 * @param {Test[]} tests
 */
function failureView(mark, detail, tests) {
  const first = (mark.tests ?? "").search(/[^A]/);
  const { example, failure, explanation } = detail;
  const isFirst = example?.sample !== undefined && example.sample === tests[first]?.name;
  return [
    first < 0 && [detail.message, explanation].map((text) => text && el("pre", text)),
    first >= 0 && caseView(`First difference: ${tests[first]?.name}`, {
      verdict: CODES[mark.tests[first]], message: messageOf(detail, first), detail: failure,
      explanation: explanation ?? (isFirst ? example.explanation : undefined),
    }),
    detail.hints.filter((hint) => !failure?.hints.includes(hint)).map(hintView),
    detail.crashPlace && el("p.callout", el("b", "Crashed at: "), detail.crashPlace),
    example && !(isFirst && failure) &&
      caseView(example.sample ? `Sample ${example.sample}` : "A small failing input", example),
    detail.luck && caseView("Passed by luck: it fails on this input", detail.luck),
  ];
}

/**
 * Nothing for the first failure, which is always shown.
 * @param {Mark} mark
 * @param {Detail} detail
 * @param {Test[]} tests
 * @param {number | undefined} chosen
 */
function chosenView(mark, detail, tests, chosen) {
  const letter = mark.tests?.[chosen];
  if (!letter || chosen === mark.tests.search(/[^A]/)) return null;
  const { name } = tests[chosen], { example } = detail;
  return el("div.chosen", caseView(`Chosen test: ${name}`,
    example?.sample === name ? example : { verdict: CODES[letter], message: messageOf(detail, chosen) }));
}

/**
 * @param {Mark} mark
 * @param {Detail} detail
 * @param {Test[]} tests
 * @param {(test: number) => void} choose
 */
function testsTable(mark, detail, tests, choose) {
  const rows = Array.from(mark.tests, (letter, at) => el("tr",
    el("td", button(".link", () => choose(at), tests[at]?.name)), el("td", tests[at]?.group),
    el("td", badge(CODES[letter]), " ", messageOf(detail, at)), el("td.num", timeText(detail.times[at])),
    el("td.num", `${(detail.kibs[at] / 1024).toFixed(1)} MiB`)));
  const head = el("tr", el("th", "Test"), el("th", "Group"), el("th", "Verdict"),
    el("th.num", "Time"), el("th.num", "Memory"));
  return el("table", el("thead", head), el("tbody", rows));
}

/**
 * @param {SourceFile} source
 * @param {Set<number>} [marked] lines
 */
function sourceView({ name, text = "", cut }, marked) {
  const lines = text.replace(/\n$/, "").split("\n").map((line, at) =>
    numberedLine(at + 1, line.trim() && marked?.has(at + 1) ? el("mark", line) : line));
  return [el("h3", name, cut && el("small", " (only the start is shown)")), el("pre.lines", lines)];
}

/**
 * @param {Student} student
 * @param {number} at
 * @param {Detail} detail
 * @param {number | undefined} chosen
 */
function markView(student, at, detail, chosen) {
  const mark = student.marks[at];
  const { name, title, tests, identical } = report.problems[at];
  const twins = identical.find((set) => set.includes(student.index));
  const points = detail.groups.map((group) =>
    `${group.name ?? "points"} ${scoreText(group.points)}/${scoreText(group.of)}`);
  return el("section",
    el("div.split",
      el("div", el("p.eyebrow", title ?? name),
        el("p", badge(mark.status), " ", remarksOn(mark)),
        el("p.muted", [detail.file, detail.language, ...points].filter(Boolean).join(" · "))),
      el("p.score", scoreText(mark.score), el("small", " / 100"))),
    twins && el("div.callout", "The same source as:", names(twins.filter((i) => i !== student.index))),
    chosenView(mark, detail, tests, chosen), failureView(mark, detail, tests),
    mark.tests && fold(`All ${plural(mark.tests.length, "test")}`,
      () => testsTable(mark, detail, tests, (test) => showStudent({ student, problem: at, test }))),
    detail.sources.map((source) => sourceView(source)));
}

/**
 * The problem comes first in the view, and the test, if one was chosen, first within it.
 * @typedef {{student: Student, problem: number, test?: number}} Choice
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("student"));
/** @type {Choice} */
let opened;
/** @type {((student: Student) => void) | undefined} */
let returnTo;

/** @param {Choice} choice */
function showStudent(choice) {
  opened = choice;
  const { student, problem: first, test } = choice;
  const sections = detailsOf(student).map((detail, at) =>
    markView(student, at, detail, at === first ? test : undefined));
  sections.unshift(...sections.splice(first, 1));
  fill(byId("student-name"), nameOf(student));
  fill(byId("student-body"), report.reviews[student.index].map((line) => el("p.callout", line)),
    sections, student.skipped.length > 0 && [el("h3", "Skipped files"),
    el("ul", student.skipped.map((file) => el("li", el("code", file.file), ": ", file.reason)))]);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) byId("close").focus();
}

/**
 * @param {Choice} choice
 * @param {typeof returnTo} [onClose] is told who was seen last
 */
function openStudent(choice, onClose) {
  if (dialog.open) return showStudent(choice);
  returnTo = onClose;
  goForward(() => showStudent(choice));
}

/** @param {number} step */
function openNeighbour(step) {
  const { shown } = view;
  const at = shown.indexOf(opened.student);
  if (shown.length) showStudent({ ...opened, student: shown.at(at < 0 ? 0 : (at + step) % shown.length) });
}

dialog.addEventListener("close", () => {
  if (!dialog.open && view.shown.includes(opened.student)) returnTo?.(opened.student);
});
byId("previous").addEventListener("click", () => openNeighbour(-1));
byId("next").addEventListener("click", () => openNeighbour(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.shiftKey && !event.metaKey) openNeighbour(step);
});
