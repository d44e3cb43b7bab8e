// One student's work: the first difference, every test and the source.
function numberedLine(number, ...content) {
  const line = el("span", content);
  line.dataset.n = number;
  return line;
}

function excerptPane(label, excerpt) {
  const lines = excerpt.lines.map(({ n, text, rest = "", marked }) => {
    const token = rest.match(/^\s?\S*/)[0];
    return numberedLine(n, text, marked && el("mark", token), rest.slice(token.length));
  });
  const partial = excerpt.continues || excerpt.lines[0]?.n > 1;
  return el("figure", el("figcaption", label, partial && ` (part of ${excerpt.size})`),
    el("pre.lines", lines.length ? lines : el("em", "nothing")));
}

const hintView = (hint) => el("p.callout", el("b", "Hint: "), hint);

function caseView(heading, { verdict, message, detail, explanation }) {
  return [
    el("h3", heading), el("p", badge(verdict), " ", message),
    detail && el("div.panes", excerptPane("Input", detail.input),
      detail.expected && excerptPane("Expected", detail.expected),
      excerptPane(detail.dialogue ? "End of the dialogue" : "Output", detail.output),
      detail.errors.lines.length > 0 && excerptPane("Standard error", detail.errors)),
    explanation && el("pre", explanation), detail?.hints.map(hintView),
  ];
}

function failureView(mark, detail, tests) {
  const first = (mark.tests ?? "").search(/[^A]/);
  const { example, failure, explanation } = detail;
  const isFirst = example?.sample !== undefined && example.sample === tests[first]?.name;
  return [
    first < 0 && [detail.message, explanation].map((text) => text && el("pre", text)),
    first >= 0 && caseView(`First difference: ${tests[first]?.name}`, {
      verdict: CODES[mark.tests[first]], message: detail.messages[first], detail: failure,
      explanation: explanation ?? (isFirst && example.explanation),
    }),
    detail.hints.filter((hint) => !failure?.hints.includes(hint)).map(hintView),
    detail.crashPlace && el("p.callout", el("b", "Crashed at: "), detail.crashPlace),
    example && !(isFirst && failure) &&
      caseView(example.sample ? `Sample ${example.sample}` : "A small failing input", example),
    detail.luck && caseView("Passed by luck: it fails on this input", detail.luck),
  ];
}

function testsTable(mark, detail, tests) {
  const rows = Array.from(mark.tests, (letter, at) => el("tr",
    el("td", tests[at]?.name), el("td", tests[at]?.group),
    el("td", badge(CODES[letter]), " ", detail.messages[at]), el("td.num", timeText(detail.times[at])),
    el("td.num", `${(detail.kibs[at] / 1024).toFixed(1)} MiB`)));
  const head = el("tr", el("th", "Test"), el("th", "Group"), el("th", "Verdict"),
    el("th.num", "Time"), el("th.num", "Memory"));
  return el("table", el("thead", head), el("tbody", rows));
}

function sourceView({ name, text = "", cut }) {
  const lines = text.replace(/\n$/, "").split("\n").map((line, at) => numberedLine(at + 1, line));
  return [el("h3", name, cut && el("small", " (only the start is shown)")), el("pre.lines", lines)];
}

function markView(student, at, detail) {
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
    failureView(mark, detail, tests),
    mark.tests && fold(`All ${plural(mark.tests.length, "test")}`, () => testsTable(mark, detail, tests)),
    detail.sources.map(sourceView));
}

const dialog = byId("student");
let opened;

// The problem asked for comes first.
function openStudent(student, first = view.problem) {
  opened = student;
  const sections = detailsOf(student).map((detail, at) => markView(student, at, detail));
  sections.unshift(...sections.splice(first, 1));
  fill(byId("student-name"), nameOf(student));
  fill(byId("student-body"), sections, student.skipped.length > 0 && [el("h3", "Skipped files"),
    el("ul", student.skipped.map((file) => el("li", el("code", file.file), ": ", file.reason)))]);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) byId("close").focus();
}

function openNeighbour(step) {
  const { shown } = view;
  const at = shown.indexOf(opened);
  if (shown.length) openStudent(shown.at(at < 0 ? 0 : (at + step) % shown.length));
}

byId("previous").addEventListener("click", () => openNeighbour(-1));
byId("next").addEventListener("click", () => openNeighbour(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.shiftKey && !event.metaKey) openNeighbour(step);
});
