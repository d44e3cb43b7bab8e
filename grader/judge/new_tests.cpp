#include "judge/new_tests.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/error.hpp"
#include "judge/check/check.hpp"
#include "problem/formats/companion.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/inclusion.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"
#include "problem/validators.hpp"

namespace grader::judge {
namespace {

// False if the name is taken. The input waits under a hidden name until the answer is there, and
// until then nobody loads the answer. So the last rename makes the whole test appear.
bool write_new_test(const std::string& stem, const std::string& extension, std::string_view input,
                    std::string_view answer) {
  const auto is_used = [&] {
    return is_taken(stem + ".in") || is_taken(stem + ".ans") || is_taken(stem + ".out");
  };
  if (is_used()) return false;
  const auto pending = problem::pending_input_of(stem + ".ans");
  std::error_code reported_below;
  fs::create_directories(pending.parent_path(), reported_below);
  // This also keeps the name from another process that is saving a test.
  Fd file(::open(pending.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file && errno == EEXIST) return false;
  if (file && is_used()) {
    ::unlink(pending.c_str());
    return false;
  }
  try {
    if (!file) throw_errno("write " + stem + ".in");
    write_all(file.get(), input, stem + ".in");
    file.reset();
    replace_file(stem + extension, answer, Readers::Owner);
    if (::rename(pending.c_str(), (stem + ".in").c_str()) != 0)
      throw_errno("write " + stem + ".in");
  } catch (const JudgeError& error) {
    ::unlink((stem + extension).c_str());
    ::unlink(pending.c_str());
    throw InputError(error.what() + std::string("; choose a place that you can write to"));
  }
  return true;
}

// Web pages add no-break spaces, indentation and blank lines.
std::string tidied(std::string_view input) {
  std::string text(input);
  for (const char* blank : {"\u00a0", "\u2002", "\u2003", "\u2005", "\u200b", "\u3000"}) {
    text = replace_all(text, blank, " ");
  }
  std::string result;
  for (const auto line : split_lines(text)) {
    if (!trim(line).empty()) result += join(split_words(line), " ") + "\n";
  }
  return result;
}

std::optional<SavedTest> find_saved(const problem::ProblemSpec& problem,
                                    const std::vector<problem::Test>& tests, std::string_view input,
                                    std::string_view answer) {
  for (const auto& test : tests) {
    if (test.answer.empty() ||
        problem::read_test_file(test.input, problem.check, problem.encoding).view() != input)
      continue;
    const auto stored = problem::read_test_file(test.answer, problem.check, problem.encoding);
    const bool is_cphs =
        problem.place_to_save && problem.storage && is_within(test.input, problem.storage->path());
    const std::string cph_file = is_cphs ? problem.place_to_save->cph_file : "";
    SavedTest saved{is_cphs ? cph_file : test.input.string(),
                    is_cphs ? cph_file : test.answer.string(), false};
    // A checker may accept many answers.
    if (problem.has_judging_program() || !check_output(answer, stored.view(), problem.check))
      return saved;
    throw InputError(fmt::format("{} has this input already, with another answer; fix or remove {}",
                                 saved.input_file, is_cphs ? "that test" : saved.answer_file));
  }
  return std::nullopt;
}

SavedTest write_next_test(const problem::PlaceToSave& place, const std::string& prefix,
                          std::string_view input, std::string_view answer) {
  for (std::size_t number = 1;; ++number) {
    const std::string stem = place.folder / fmt::format("{}{}-{}", place.prefix, prefix, number);
    if (write_new_test(stem, place.answer_extension, input, answer))
      return {stem + ".in", stem + place.answer_extension};
  }
}

}  // namespace

SavedTest save_test(const problem::ProblemSpec& problem, const fs::path& folder,
                    const std::string& prefix, std::string_view input, std::string_view answer) {
  if (auto saved = find_saved(problem, problem::saved_tests_in(folder, true), input, answer))
    return *saved;
  if (folder.filename() == problem::kSavedFolder)
    write_user_file(folder / "format", fmt::format("{}\n", problem::kSavedFormat), Readers::Anyone);
  return write_next_test({folder}, prefix, input, answer);
}

SavedTest save_test(const problem::ProblemSpec& problem, const problem::Workspace& workspace,
                    const std::string& prefix, std::string_view input, std::string_view answer) {
  const auto& place = problem.place_to_save;
  if (!place)
    return save_test(problem, workspace.make_place_to_save(problem), prefix, input, answer);
  if (auto saved = find_saved(problem, problem.tests, input, answer)) return *saved;
  if (place->cph_file.empty()) return write_next_test(*place, prefix, input, answer);
  problem::add_cph_test(place->cph_file, input, answer);
  return {place->cph_file, place->cph_file};
}

NewCase validate_case(engine::Job& job, const problem::ProblemSpec& problem, NewCase given,
                      const std::string& name) {
  engine::Sandbox& sandbox = job.sandbox();
  if (const auto why = problem::InputValidator(job, problem).rejection(sandbox, given.input)) {
    throw InputError(fmt::format("{} is not a valid input for {}: {}; fix it and try again", name,
                                 problem.name, *why));
  }
  if (!problem.reference_gives_answers()) return given;
  const auto reference = job.build_tool(problem::load_reference(job, problem));
  const auto answer = problem::as_test_data(
      problem::run_reference(reference, problem, problem.setup, sandbox, given.input),
      problem.check);
  if (const auto mismatch = given.answer && problem.checker.empty()
                                ? check_output(*given.answer, answer.view(), problem.check)
                                : std::nullopt) {
    throw InputError("the answer given differs from the reference's (" + mismatch->message + ")",
                     "leave out --answer to take the reference's");
  }
  given.answer = answer.view();
  return given;
}

NewCase validate_pasted_case(engine::Job& job, const problem::ProblemSpec& problem, NewCase given,
                             const std::string& name) {
  if (problem::InputValidator(job, problem).rejection(job.sandbox(), given.input))
    given.input = tidied(given.input);
  return validate_case(job, problem, std::move(given), name);
}

}  // namespace grader::judge
