#include "problem/spec.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/warning.hpp"
#include "problem/sample_names.hpp"

namespace grader::problem {
namespace {

// A package's tests share their setups, and still do afterwards.
template <typename Change>
void change_setups(ProblemSpec& problem, Change change) {
  change(problem.setup);
  std::map<std::shared_ptr<const TestSetup>, std::shared_ptr<const TestSetup>> changed;
  for (auto& test : problem.tests) {
    if (!test.setup) continue;
    auto& copy = changed[test.setup];
    if (!copy) {
      TestSetup setup = *test.setup;
      change(setup);
      copy = std::make_shared<const TestSetup>(std::move(setup));
    }
    test.setup = copy;
  }
}

void use_rule_alone(const Overrides& given, ProblemSpec& problem) {
  if (given.checker || given.interactor) {
    throw InputError(
        fmt::format("{} judges instead of --check and the tolerances; drop one of the two",
                    given.checker ? "--checker" : "--interactor"));
  }
  if (problem.is_dialogue()) {
    throw InputError(problem.name +
                     " is interactive, so its interactor judges; drop --check and the tolerances");
  }
  problem.checker.clear();
  problem.check.ignores_case = problem.check.exact_spacing = false;
  problem.check.line_breaks = LineBreaks::Usual;
  change_setups(problem, [](TestSetup& setup) {
    if (setup.check && !setup.check->accepts_any) setup.check.reset();
  });
  for (const auto& test : problem.tests) {
    if (!test.answer.empty() || !problem.reference.empty()) continue;
    throw InputError(
        fmt::format("the test {} has no answer, so only the problem's checker can judge it; drop "
                    "--check and the tolerances",
                    quote(test.name)));
  }
}

void use_letter_case(bool is_ignored, ProblemSpec& problem) {
  if (is_ignored && problem.has_judging_program())
    throw InputError("a checker or an interactor judges here, so drop --ignore-case");
  problem.check.ignores_case = is_ignored;
  change_setups(problem, [&](TestSetup& setup) {
    if (setup.check) setup.check->ignores_case = is_ignored;
  });
}

void use_testlib_programs(const Overrides& given, ProblemSpec& problem) {
  if (given.checker) problem.checker_errors_reject = false;
  if (problem.protocol != Protocol::Testlib) {
    if (problem.is_dialogue() && !given.interactor) {
      throw InputError(problem.name +
                       " has a package's interactive validator, which leaves nothing for "
                       "--checker; drop it, or give --interactor too");
    }
    problem.checker.clear();
    problem.protocol = Protocol::Testlib;
    problem.most_passes = 1;
  }
  if (given.interactor && problem.uses_files()) {
    throw InputError(problem.name +
                     " uses named files, so it cannot be interactive; drop --interactor");
  }
  problem.checker = given.checker.value_or(problem.checker);
  problem.interactor = given.interactor.value_or(problem.interactor);
}

// Whether the bytes are ASCII lines, each ended by LF alone, as nearly all tests are. Cleaning
// would go over them several times to change nothing.
bool is_plain_ascii(std::string_view bytes) {
  // Rounds of a fixed length with no branch inside become vector code.
  constexpr std::size_t kRound = 256;
  const auto is_odd = [](char c) { return (static_cast<signed char>(c) <= 0) | (c == '\r'); };
  if (!bytes.ends_with('\n')) return false;
  for (; bytes.size() >= kRound; bytes.remove_prefix(kRound)) {
    unsigned char odd = 0;
    for (std::size_t i = 0; i < kRound; ++i) odd |= is_odd(bytes[i]);
    if (odd != 0) return false;
  }
  return std::none_of(bytes.begin(), bytes.end(), is_odd);
}

bool needs_cleaning(const Contents& bytes, const CheckRule& check) {
  return !check.needs_raw_data() && !is_plain_ascii(bytes.view());
}

}  // namespace

bool ProblemSpec::judges_without_answers() const {
  if (is_dialogue()) return true;
  return !checker.empty() && reference.empty() &&
         std::all_of(tests.begin(), tests.end(), [](const Test& test) {
           std::error_code ignored;
           return test.answer.empty() || fs::file_size(test.answer, ignored) == 0;
         });
}

ProblemSummary ProblemSpec::summary() const {
  return {name,
          title,
          aliases,
          limits,
          check,
          tests.size(),
          location,
          statement,
          defaults,
          checker,
          interactor,
          time_limit_rule.has_value(),
          tests_are_unofficial};
}

bool ProblemSpec::is_sample(const Test& test) const {
  const Group& group = groups[test.group];
  if (!group.implicit) return group.is_public;
  Strings own_names = aliases;
  own_names.push_back(name);
  if (is_folder(location)) {
    if (is_hidden_folder(name)) return false;
    own_names.push_back(real_path(location).parent_path().filename());  // sum/tests
  }
  return is_sample_name(test.name, own_names);
}

fs::path ProblemSpec::plain_validator() const {
  const auto needs_more = [](const TestSetup& own) {
    return !own.validator_arguments.empty() || !own.arguments.empty() || !own.files.empty();
  };
  const bool is_plain = validators.size() == 1 &&
                        std::none_of(tests.begin(), tests.end(),
                                     [&](const Test& test) { return needs_more(setup_of(test)); });
  return is_plain ? validators.front() : fs::path();
}

void Overrides::apply(ProblemSpec& problem) const {
  const bool tolerant = absolute_tolerance || relative_tolerance;
  const CheckRule before = problem.check;
  const auto tolerant_kind =
      check.value_or(finds_numbers(before.kind) ? before.kind : CheckKind::Float);
  if (tolerant && tolerant_kind != CheckKind::Float && !finds_numbers(tolerant_kind)) {
    throw InputError(fmt::format("a tolerance means --check float, not {}; drop one of the two",
                                 name_of(tolerant_kind)));
  }
  if (check || tolerant) use_rule_alone(*this, problem);
  if (checker || interactor) use_testlib_programs(*this, problem);
  if (checker_points) {
    if (!problem.has_judging_program() || problem.protocol != Protocol::Testlib)
      throw InputError(
          "--checker-points is for a testlib checker or interactor; give one, or drop it");
    problem.checker_points = checker_points;
  }
  if (encoding) problem.encoding = {*encoding};
  if (time) problem.time_limit_rule.reset();
  problem.limits.cpu = time.value_or(problem.limits.cpu);
  problem.limits.memory = memory.value_or(problem.limits.memory);
  problem.limits.output = output.value_or(problem.limits.output);
  if (tolerant) {
    problem.check = {tolerant_kind, absolute_tolerance, relative_tolerance,
                     finds_numbers(before.kind) && before.ignores_case};
  } else if (check && check != problem.check.kind) {
    problem.check = {*check};
  }
  if (ignores_case) use_letter_case(*ignores_case, problem);
  if (time) std::erase(problem.defaults, "--time-limit");
  if (memory) std::erase(problem.defaults, "--memory-limit");
  if (check || tolerant || checker || interactor) std::erase(problem.defaults, "--check");
}

std::vector<std::size_t> tests_by_size(const ProblemSpec& problem) {
  std::multimap<std::uintmax_t, std::size_t> sized;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    std::error_code missing;
    const auto size = fs::file_size(problem.tests[i].input, missing);
    sized.emplace(missing ? 0 : size, i);
  }
  std::vector<std::size_t> order;
  order.reserve(sized.size());
  for (const auto& [size, test] : sized) order.push_back(test);
  return order;
}

void apply_encoding(ProblemSpec& problem) {
  // Only the start of each file, since this is paid for by every command.
  constexpr Bytes kHead = kibibytes(256);
  constexpr std::size_t kEnoughFiles = 200;
  Strings heads;
  for (const auto& test : problem.tests) {
    for (const auto* file : {&test.input, &test.answer}) {
      const Fd opened(::open(file->c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
      if (!opened || !is_file(*file) || heads.size() == kEnoughFiles) continue;
      const Contents start(opened, kHead);
      auto head = start.view();
      if (head.size() == kHead.count) head = head.substr(0, head.find_last_of(" \n") + 1);
      if (!is_unicode(head) && head.find('\0') == head.npos) heads.emplace_back(head);
    }
  }
  auto& encoding = problem.encoding;
  const std::vector<std::string_view> texts(heads.begin(), heads.end());
  if (encoding.name.empty()) encoding = choose_encoding(texts);
  const auto is_valid = [&](std::string_view text) { return is_valid_in(text, encoding.name); };
  const bool is_unknown = encoding.is_assumed && !std::ranges::all_of(texts, is_valid);
  if (is_unknown || (!texts.empty() && problem.check.needs_raw_data())) {
    encoding = {.name = encoding.is_assumed ? "" : encoding.name, .is_kept = true};
  }
  if (encoding.is_assumed)
    warn(assumption_note("the tests of " + problem.name + " are", encoding.name));
  for (auto& file : problem.included) {
    const auto own = choose_encoding({file.text}, encoding);
    auto text =
        own.name.empty() || encoding.is_kept ? std::nullopt : decode_text(file.text, own.name);
    if (!text) continue;
    file.text = std::move(*text);
    if (own.is_assumed) warn(assumption_note(file.name + " is", own.name));
  }
}

void require_test_file(const fs::path& file) {
  std::error_code error;
  const auto size = fs::file_size(file, error);
  if (error || size > ProblemSpec::kMaxTestSize.count) {
    throw InputError(fmt::format("{}: the test file {}", file.string(),
                                 error ? "is missing or not a plain file; replace it"
                                       : "is over the limit of " +
                                             to_string(ProblemSpec::kMaxTestSize) +
                                             "; make it smaller"));
  }
}

Contents read_test_file(const fs::path& file, const CheckRule& check, const Encoding& encoding) {
  auto data = read_user_file(file, "test file", ProblemSpec::kMaxTestSize);
  if (!needs_cleaning(data, check)) return data;
  data = clean_test_data(std::move(data), encoding.name);
  if (!is_utf8(data.view())) {
    warn(fmt::format("{}: some {} files are not UTF-8, and are used byte for byte",
                     file.parent_path().string(),
                     file.has_extension() ? file.extension().string() : "test"),
         "if they are text, save them as UTF-8, or name their encoding with --encoding");
  }
  return data;
}

Contents as_test_data(Contents bytes, const CheckRule& check, const Encoding& encoding) {
  return needs_cleaning(bytes, check) ? clean_test_data(std::move(bytes), encoding.name)
                                      : std::move(bytes);
}

}  // namespace grader::problem
