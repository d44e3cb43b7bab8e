// What the search box matches.

/** @param {string} text */
const folded = (text) => text.normalize("NFC").toLowerCase();
/** @param {string} text */
const wordsOf = (text) => folded(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
// These match only as whole words: "CE" does not find Alice, nor "late" Slater or "the latest".
const KEYWORDS = new Set(wordsOf(`${Object.entries(STATUS).join()} late lucky adjusted skipped`));

/** @param {Student} student whose notes are drawn */
function searchedIn(student) {
  const { status } = markOf(student);
  return {
    names: folded(`${student.name} ${student.id ?? ""}`),
    nameWords: folded(student.name).split(/[\s,]+/),
    remarks: ` ${wordsOf(`${status} ${STATUS[status]} ${student.notes.textContent}`).join(" ")} `,
  };
}

/**
 * Any other term matches a part of a name or an id, or the start of a word of the verdict or the notes.
 * @param {string} query
 * @returns {(student: Student) => boolean}
 */
function matcherFor(query) {
  const terms = folded(query).split(/\s+/).map((text) => ({ text, words: wordsOf(text).join(" ") }));
  return ({ searched: { names, nameWords, remarks } }) => terms.every(({ text, words }) => KEYWORDS.has(text)
    ? remarks.includes(` ${text} `) || nameWords.includes(text)
    : names.includes(text) || (words !== "" && remarks.includes(` ${words}`)));
}
