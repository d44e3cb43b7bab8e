// Draws the lists around the table, and starts the page.

function drawAttention() {
  const several = report.problems.length > 1;
  /** @type {(student: Student, at: number) => Child} */
  const who = (student, at) => [link(student, at), several && ` (${report.problems[at].name})`];
  /** @param {string} status */
  const marksThat = (status) => students.flatMap((student) => student.marks.flatMap((mark, at) =>
    mark.status === status && !mark.adjusted ? [{ student, at, why: mark.why }] : []));
  /** @param {{student: Student, at: number, why?: string}} mark */
  const markLine = ({ student, at, why }) => [who(student, at), why && `: ${why}`];
  /** @param {Skipped} skipped */
  const skippedLine = ({ file, reason, key }) => [el("code", file), `: ${reason ?? ""}`,
    key && studentsByKey.has(key) && [" · ", link(studentsByKey.get(key))]];
  /** @param {Change} change */
  const changeLine = (change) => [who(students[change.student], change.problem),
    `: ${scoreText(change.before)} → ${scoreText(change.after)}`];
  /** @type {<T>(tone: string, noun: string, advice: string, items: T[], line: (item: T) => Child, urgent?: boolean) => Child} */
  const topic = (tone, noun, advice, items, line, urgent) => items.length > 0 && fold(
    [el("span.badge." + tone, plural(items.length, noun)), " ", el("span.muted", advice)],
    () => el("ul", items.map((item) => el("li", line(item)))), Boolean(urgent) && items.length <= 5);
  const topics = [
    topic("JE", "judge error", "No mark, and not the student's fault. The next run tries again.",
      marksThat("JE"), markLine, true),
    topic("ambiguous", "ambiguous submission", "No mark until you decide, under `chosen` in the assignment or in adjustments.csv.",
      marksThat("ambiguous"), markLine, true),
    topic("TLE", "warning", "", report.warnings, (text) => text, true),
    topic("tag", "changed mark", "Since the previous run.", report.changes, changeLine, true),
    topic("missing", "missing submission", "Nothing to grade was found.", marksThat("missing"), markLine),
    topic("missing", "skipped file", "Not judged, each for a reason.", report.skipped, skippedLine),
  ].filter(Boolean);
  fill(byId("attention"), topics.length ? topics : el("p.muted", "Nothing: every file was judged."));
}

/**
 * @param {SharedMistake} group
 * @param {number} rank
 */
function groupView(group, rank) {
  const example = students[group.example], mark = markOf(example), { tests } = problem();
  const failed = tests.filter((_, at) => isFailure(mark.tests?.[at])).map((test) => test.name);
  const listed = failed.slice(0, 3).join(", ") + (failed.length > 3 ? ", …" : "");
  return fold(
    [el("b", plural(group.students.length, "student")), " ", badge(mark.status), " ",
      failed.length ? `on ${plural(failed.length, "test")}: ${listed}` : el("code", group.cause)],
    () => [
      names(group.students),
      button(".chip", () => showOnly({ label: `Shared mistake ${rank + 1}`,
        students: group.students.map((i) => students[i]) }), "Show them in the table"),
      el("p.muted", "For example, ", link(example), ":"),
      failureView(mark, detailsOf(example)[view.problem], tests),
    ], rank === 0);
}

/** @param {Challenge} challenge */
function challengeView(challenge) {
  return el("div",
    el("h3", `${plural(challenge.lucky.length, "student")} passed by luck`,
      el("small", ` · ${challenge.failing} in the class fail on this input`)),
    names(challenge.lucky), excerptPane("Input", challenge.input),
    el("p.muted", "To make it count, add ", el("code", challenge.inputFile), " and ",
      el("code", challenge.answerFile), " to the tests and grade again."));
}

/** @param {SimilarPair} pair */
function similarView({ percent, sides }) {
  return fold([el("b", `${percent}%`), " ", sides.map((side) => students[side.student].name).join(" and ")],
    () => el("div.panes", sides.map(({ student, lines }) => el("div", el("p", link(students[student])),
      detailsOf(students[student])[view.problem].sources.map((source, at) =>
        sourceView(source, new Set(lines[at])))))));
}

/** @param {number} index */
function showProblem(index) {
  view.problem = index;
  Array.from(byId("problems").children, (tab, at) => tab.setAttribute("aria-pressed", String(at === index)));
  const { groups, identical, similar } = problem();
  const challenges = report.challenges.filter((challenge) => challenge.problem === index);
  /** @type {(nodes: Child[], text: string) => Child} */
  const orElse = (nodes, text) => nodes.length ? nodes : el("p.muted", text);
  drawCharts();
  fill(byId("groups"), orElse(groups.map(groupView), "No two students fail alike."));
  fill(byId("identical"), orElse(identical.map((set) =>
    el("div.callout", el("b", plural(set.length, "student")), names(set))), "No two sources are the same."));
  fill(byId("similar"), orElse(similar.pairs.map(similarView), "No two programs share much of their own."),
    similar.tooShort > 0 && el("p.muted", `Too short to tell, and left out: ${plural(similar.tooShort, "program")}.`));
  fill(byId("challenges"), orElse(challenges.map(challengeView), "No accepted program was made to fail."));
  buildTable();
}

if (report.problems.length > 1) {
  fill(byId("problems"), report.problems.map(({ name, title }, at) =>
    button(".chip", () => showProblem(at), title ?? name)));
}
byId("luck").hidden = byId("luck-link").hidden = !report.challenged && !report.challenges.length;
drawAttention();
if (report.problems.length) showProblem(0);

// A printed page cannot be clicked, so folded sections are opened for printing.
addEventListener("beforeprint", () => {
  /** @type {NodeListOf<HTMLDetailsElement>} */
  const closed = document.querySelectorAll("#attention details:not([open]), #groups details:not([open])");
  for (const node of closed) {
    node.open = true;
    node.dispatchEvent(new Event("toggle"));
  }
  addEventListener("afterprint", () => closed.forEach((node) => { node.open = false; }), { once: true });
});
