// A problem as data. Loading one runs nothing.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "problem/coursework.hpp"
#include "problem/expectation.hpp"
#include "problem/score_tree.hpp"
#include "problem/summary.hpp"
#include "submission/own_setup.hpp"

namespace grader::problem {

struct Group {
  std::string name;
  double points = 0;
  bool is_public = false;
  bool per_test = false;  // each test earns its share, instead of the group its worst test's
  bool implicit = false;  // the setter did not declare it
  std::vector<std::size_t> dependencies{};  // earlier groups that must be passed for it to score
};

struct GeneratorCall {
  fs::path program;
  Strings arguments;          // in stress, they may say where the {seed} goes
  std::string output_file{};  // where it writes the input, if not to stdout
};

// What may vary from test to test.
struct TestSetup {
  std::optional<CheckRule> check{};  // instead of the problem's
  Strings checker_arguments{};       // an interactor's too
  Strings arguments{};               // the submission's
  fs::path files{};                  // a folder that is copied into its working folder
  // By the validator's name, without an extension; "" stands for every one not named.
  std::map<std::string, Strings> validator_arguments{};
  std::optional<double> checker_points{};  // instead of the problem's
  std::vector<fs::path> file_names{};      // if only some of `files` are copied
  int exit_code = 0;                       // that the submission must end with
  std::string stderr_contains{};
  std::optional<UnitCase> unit{};

  std::size_t build() const { return unit ? unit->file : 0; }  // which of sources_for it runs
  bool asks_for_ending() const { return exit_code != 0 || !stderr_contains.empty(); }
};

struct Test {
  std::string name{};
  std::size_t group = 0;
  fs::path input{};  // empty until generated
  std::optional<GeneratorCall> generator{};
  fs::path answer{};                         // empty until the reference has given it
  std::shared_ptr<const TestSetup> setup{};  // null for the problem's own
  bool is_answer_built = false;
  double weight = 1;  // among the tests of a group that is scored test by test
  std::string input_hash{}, answer_hash{};  // the SHA-256 that its setter published, if any
  // Of the files as they were when the tests were built. See require_unchanged.
  std::string input_stamp{}, answer_stamp{};

  bool has_stored_answer() const { return !answer.empty() && !is_answer_built; }
};

// How a checker or an interactor is called, and what its exit status means.
enum class Protocol { Testlib, Kattis, Cms };

// A setter's file that is compiled with every submission, over any of the same name.
struct IncludedFile {
  static constexpr const char* kFallback = "*";  // for languages that have no file of their own

  std::string name, text;
  // The Language::file_extension that it is for, or kFallback. If empty, its own extension tells.
  std::string language{};
  fs::path origin{};
};

// Whether a checker in Kattis's protocol may write score.txt, and by which version's rules.
enum class ScoreFiles { Forbidden, Legacy, Current };

// For a problem that states no time limit. The limit is then the slowest run of a solution that
// must be fast, times the multiplier, rounded up to the resolution.
struct TimeLimitRule {
  double multiplier = 5;
  Duration resolution = std::chrono::seconds(1);
  bool is_applied = false;  // `limits.cpu` is what it gave
};

// The factors by which fast solutions should stay under the time limit, and slow ones pass it.
struct Margins {
  double fast = 2, slow = 1.5;
};

// What kind of Kattis/ICPC package it is. Only code in problem/ looks at it.
struct Package {
  bool is_legacy = true;
  bool is_scored = false;
  bool scores_as_legacy = true;  // a draft of the new format may too
};

// A known solution of a format that lists them.
struct ListedSolution {
  fs::path file;
  Expectation expectation;
  std::string language{};  // by default, from the extension
};

// Where a new test goes, for a problem that is only the tests beside a source.
struct PlaceToSave {
  fs::path folder{};
  std::string prefix{};  // of its name, so that it is known as that source's
  std::string answer_extension = ".ans";
  fs::path cph_file{};  // instead of the folder
};

struct ProblemSpec {
  static constexpr std::size_t kMaxTests = 100'000;
  static constexpr Bytes kMaxTestSize = gibibytes(1);

  std::string name{}, title{};
  Strings aliases{};
  fs::path location{};  // its YAML file, its folder of tests, or its package
  fs::path root{};      // the folder of a package of any format, unpacked
  engine::Limits limits{};
  CheckRule check{};
  Strings defaults{};  // the flags whose values were assumed
  fs::path statement{}, reference{}, checksums{};
  bool reference_is_submission =
      false;                           // it is only one of the solutions, and the tests outrank it
  std::vector<fs::path> validators{};  // of inputs; all must accept
  bool may_store_crlf = false;      // its format allows that in inputs, whatever its validators say
  bool validators_exit_42 = false;  // if not, 0 means valid too
  fs::path solutions{};             // the folder of its known solutions, right and wrong
  std::vector<ListedSolution> listed_solutions{};  // instead of that folder
  // For its own programs, as in SourceOptions.
  std::vector<fs::path> include_path{};
  std::map<fs::path, std::string> generated_headers{};
  fs::path fence{};
  std::map<fs::path, submission::OwnSetup> given_programs{};  // those that the user named instead
  std::optional<PlaceToSave> place_to_save{};
  std::vector<GeneratorCall> stress{};
  std::vector<Group> groups{};
  std::vector<Test> tests{};
  std::shared_ptr<const ScoreTree> scoring{};  // if set, it scores instead of the groups' points
  bool tests_are_unofficial = false;  // they are not those of the judge that set the problem
  bool all_or_nothing = false;        // only a full score counts

  fs::path checker{}, interactor{};  // either replaces `check`
  Protocol protocol = Protocol::Testlib;
  std::optional<double> checker_points{};  // what testlib's `points X` is out of
  bool checker_errors_reject = false;      // any exit status but 0 means WA
  bool answers_are_logs = false;  // an answer is what the interactor writes down of the reference
  std::size_t most_passes = 1;    // how often its validator may have a program run on one test
  std::string input_file{}, output_file{};  // in the working folder, instead of stdin and stdout
  std::vector<IncludedFile> included{};
  std::string submission_name{};  // what included files call a lone source, without its extension
  TestSetup setup{};              // of tests without their own, and of generated inputs

  Coursework coursework{};

  std::optional<TimeLimitRule> time_limit_rule{};
  Margins margins{};
  bool has_allowances = true;  // slow languages get more time and memory
  // For solutions, by Language::file_extension: the flag of the standard that its format uses.
  std::map<std::string, std::string> standards{};
  bool assumes_pypy = false;
  bool output_counts_errors = false;  // stderr counts towards the output limit
  std::optional<Bytes> code_limit{};
  std::optional<Duration> validation_time{};  // for a validator or a checker
  ScoreFiles score_files = ScoreFiles::Forbidden;
  std::map<std::string, std::string> constants{};  // "name" or "name.variant", for {{name}}

  std::optional<Package> package{};
  Encoding encoding{};  // of its files that are not Unicode; see apply_encoding
  std::shared_ptr<const TempFolder> storage{};  // for files that had to be unpacked or rewritten

  bool lacks_time_limit() const { return time_limit_rule && !time_limit_rule->is_applied; }
  bool has_scored_tree() const { return scoring && scoring->is_scored; }
  // Whether the tests after a failure may still change the verdict or the score.
  bool goes_on_after_failure() const {
    return scoring && (scoring->is_scored || scoring->may_forgive);
  }
  // Whether a program is judged by how it talks with another, so that it has no one output.
  bool is_dialogue() const { return !interactor.empty() || most_passes > 1; }
  // The validator, if there is just one and it needs nothing but the input.
  fs::path plain_validator() const;

  const TestSetup& setup_of(const Test& test) const { return test.setup ? *test.setup : setup; }
  const CheckRule& check_of(const TestSetup& own) const { return own.check ? *own.check : check; }

  bool has_unit_tests() const { return !coursework.unit_files.empty(); }
  bool has_judging_program() const { return !checker.empty() || !interactor.empty(); }
  bool uses_files() const { return !input_file.empty() || !output_file.empty(); }
  // An interactive problem's reference is only a solution.
  bool reference_gives_answers() const {
    return !reference.empty() && !is_dialogue() && !has_unit_tests();
  }
  // Whether a test must come with its answer. If not, it is the reference's, or empty.
  bool needs_stored_answers() const { return reference.empty() && !has_judging_program(); }
  // Whether a new input can be judged with an empty answer: by an interactor, or by a checker that
  // has neither a reference nor a stored answer to go by.
  bool judges_without_answers() const;

  ProblemSummary summary() const;
  // Whether students may see it: its group was declared public, or, where none was declared, it has
  // a sample's name.
  bool is_sample(const Test& test) const;
};

// What the command line changes of a problem.
struct Overrides {
  std::optional<Duration> time{};
  std::optional<Bytes> memory{}, output{};
  std::optional<CheckKind> check{};
  std::optional<std::string> absolute_tolerance{}, relative_tolerance{};
  std::optional<fs::path> checker{}, interactor{};
  std::optional<double> checker_points{};
  std::optional<std::string> encoding{};
  std::optional<bool> ignores_case{};

  void apply(ProblemSpec& problem) const;  // throws InputError where they contradict each other
};

// The numbers of the tests, the smallest input first. A test that is not built counts as empty.
std::vector<std::size_t> tests_by_size(const ProblemSpec& problem);

// Call it once the overrides are applied. Chooses the tests' encoding if none is named, with a
// warning, and converts the included files that are not Unicode.
void apply_encoding(ProblemSpec& problem);

// Throws InputError unless it is a plain file within the limit on a test's size.
void require_test_file(const fs::path& file);
// An input or answer as programs and checks get it: cleaned, unless every byte counts.
Contents read_test_file(const fs::path& file, const CheckRule& check, const Encoding& encoding);
// The same for what a program printed, which needs no `encoding`, or what the user gave.
Contents as_test_data(Contents bytes, const CheckRule& check, const Encoding& encoding = {});

}  // namespace grader::problem
