#include "stress/harness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/problem_checks.hpp"
#include "problem/inclusion.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"

namespace grader::stress {
namespace {

// Some draws can leave a later range empty; others are tried, and at larger sizes.
Sample draw_from(const InputFormat& format, const Recipe& recipe) {
  constexpr int kAttempts = 400;
  std::string why;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    draw::Source source(recipe.seed + (std::uint64_t{1} << 32) * attempt,
                        std::min(recipe.scale + attempt * 3, draw::kFullScale));
    try {
      if (auto input = format.generate(source, {.reach = recipe.reach}, &why))
        return {std::move(*input), source.take_tape()};
    } catch (const InputError& error) {
      throw InputError(std::string("--input-format: ") + error.what());
    }
  }
  throw InputError("--input-format allows no input: " + why);
}

}  // namespace

bool includes_draw(const engine::Source& source) {
  return std::any_of(source.files.begin(), source.files.end(), [](const engine::SourceFile& file) {
    return file.name.ends_with("draw/process.hpp");
  });
}

StressHarness::StressHarness(engine::Job& job, const problem::ProblemSpec& problem,
                             const engine::Source& source, const InputFormat* format, bool hurries)
    : job_(job),
      problem_(problem),
      source_(source),
      format_(format),
      limits_(judge::limits_for(*source.language, problem)),

      judges_without_answers_(problem.judges_without_answers()),
      generator_count_(format != nullptr ? 1 : problem.stress.size()) {
  std::vector<Wanted> wanted;
  wanted.reserve(generator_count_ + 2);
  if (format != nullptr) {
    generators_.emplace_back();
  } else {
    for (const auto& call : problem.stress)
      wanted.push_back(want_generator(problem::load_tool(job, problem, call.program), call));
  }
  if (const auto path = problem.plain_validator(); !path.empty()) {
    wanted.push_back({problem::load_tool(job, problem, path),
                      {"validator", problem::tool_limits(problem.limits)},
                      &quick_validator_});
  }

  if (problem.reference_gives_answers()) {
    wanted.push_back({problem::load_reference(job, problem),
                      {"reference", problem::tool_limits(problem.limits)},
                      &reference_});
  }

  // The slowest to compile go first.
  std::vector<engine::Job::Order> orders;
  const auto order = [&](const engine::Source& tool, const engine::Variant& usual, bool may_hurry) {
    orders.push_back({&tool, may_hurry ? job.compiler().hurried(tool, usual) : usual});
    is_hurried_ = is_hurried_ || orders.back().variant.is_hurried;
  };
  std::optional<engine::Source> checker;
  if (!problem.checker.empty() && problem.interactor.empty())
    order(checker.emplace(problem::load_tool(job, problem, problem.checker)), {}, hurries);
  for (const auto& tool : wanted)
    order(tool.source, fork_server_variant(*tool.source.language),
          hurries && tool.place != &reference_);
  order(source, {}, false);
  auto outcomes = job.build_all(orders);
  runner_.emplace(job, problem, is_hurried_);
  submission_ = std::move(outcomes.back());
  if (!submission_.build.program) return;
  for (std::size_t i = 0; i < wanted.size(); ++i)
    install(wanted[i], std::move(outcomes[(checker ? 1 : 0) + i]));
  validator_.emplace(quick_validator_
                         ? problem::InputValidator(problem, {quick_validator_->program()})
                         : problem::InputValidator(job, problem));
}

StressHarness::Wanted StressHarness::want_generator(engine::Source source,
                                                    const problem::GeneratorCall& call) {
  Generator& generator = generators_.emplace_back();
  generator.draws = includes_draw(source);
  return {std::move(source),
          {"generator", problem::tool_limits(problem_.limits), call.arguments, {"GRADER_DRAW=1"}},
          &generator.tool};
}

// A source that the stub does not suit is built as usual, which also gives its own errors alone.
void StressHarness::install(const Wanted& tool, engine::BuildOutcome outcome) {
  const bool has_stub = tool.source.language->fork_server;
  const bool is_built = outcome.build.program.has_value();
  const bool serves =
      has_stub ? is_built : job_.compiler().takes_shortcuts() && is_python(*tool.source.language);
  tool.place->emplace(has_stub && !is_built ? job_.build_tool(tool.source)
                                            : engine::require_tool(std::move(outcome), tool.source),
                      serves, tool.setting);
}

std::size_t StressHarness::add_generator(const problem::GeneratorCall& call) {
  auto source = problem::load_tool(job_, problem_, call.program);
  auto program = job_.build_tool(source);
  const auto tool = want_generator(std::move(source), call);
  tool.place->emplace(std::move(program), false, tool.setting);
  return generators_.size() - 1;
}

std::string StressHarness::generator_name(std::size_t index) const {
  const auto& tool = generators_[index].tool;
  return tool ? tool->program().name() : "--input-format";
}

bool StressHarness::is_quick() const {
  const auto starts_quickly = [](const std::optional<ForkServer>& tool) {
    return !tool || tool->serves();
  };
  return source_.language->fork_server && starts_quickly(reference_) &&
         std::all_of(generators_.begin(), generators_.begin() + generator_count_,
                     [&](const Generator& generator) { return starts_quickly(generator.tool); });
}

Sample StressHarness::call_generator(engine::Sandbox& sandbox, const Recipe& recipe,
                                     std::optional<draw::Tape> tape, const Cancelled& cancelled) {
  Generator& generator = generators_[recipe.generator];
  ForkServer::Output output;
  try {
    output = generator.tool->run(
        sandbox, generator.draws ? draw::encode({recipe.scale, std::move(tape)}) : "",
        std::to_string(recipe.seed), cancelled);
  } catch (const JudgeError& error) {
    throw JudgeError(error.what() + std::string("\nA generator gets its seed as its first "
                                                "argument, or where {seed} stands, and no input."));
  }
  auto reply = draw::decode(output.side.view());
  Sample sample{
      std::string(problem::as_test_data(std::move(output.printed), problem_.check).view())};
  if (reply && reply->tape && !reply->tape->empty()) sample.tape = std::move(reply->tape);
  return sample;
}

Sample StressHarness::generate(engine::Sandbox& sandbox, const Recipe& recipe,
                               const Cancelled& cancelled) {
  if (!generators_[recipe.generator].tool) return draw_from(*format_, recipe);
  return call_generator(sandbox, recipe, std::nullopt, cancelled);
}

std::optional<Sample> StressHarness::replay(engine::Sandbox& sandbox, const Recipe& recipe,
                                            const draw::Tape& tape, draw::Int most_values) {
  try {
    if (generators_[recipe.generator].tool) {
      // One that draws again until it is satisfied may never be, by an edited tape.
      constexpr Duration kPatience = std::chrono::seconds(2);
      return call_generator(sandbox, recipe, tape, after(kPatience));
    }
    draw::Source source(recipe.seed, recipe.scale, tape);
    auto input =
        format_->generate(source, {.values = std::min(most_values, InputFormat::kMaxValues)});
    if (input) return Sample{std::move(*input), source.take_tape()};
  } catch (const std::runtime_error&) {  // a generator need not survive what it would never draw
  } catch (const Abandoned&) {
  }
  return std::nullopt;
}

bool StressHarness::is_valid(engine::Sandbox& sandbox, std::string_view input) {
  const auto is_accepted = [&] { return !validator_->rejection(sandbox, input); };
  return quick_validator_ ? quick_validator_->accepts(sandbox, input, is_accepted) : is_accepted();
}

void StressHarness::require_valid(engine::Sandbox& sandbox, std::string_view input,
                                  const std::string& whose) {
  const auto why = validator_->rejection(sandbox, input);
  if (!why) return;
  throw JudgeError(fmt::format("the validator rejects an input from {}: {}\nThe input is {}", whose,
                               *why, quote(input, 300)));
}

std::optional<Contents> StressHarness::answer(engine::Sandbox& sandbox, std::string_view input,
                                              const Cancelled& cancelled) {
  if (judges_without_answers_) return Contents();
  if (!reference_) return std::nullopt;
  try {
    return problem::as_test_data(
        problem::runs_plainly(problem_, problem_.setup)
            ? reference_->run(sandbox, input, "", cancelled).printed
            : problem::run_reference(reference_->program(), problem_, problem_.setup, sandbox,
                                     input, {.cancelled = cancelled}),
        problem_.check_of(problem_.setup));
  } catch (const JudgeError& error) {
    if (cancelled && cancelled()) throw Abandoned();
    throw JudgeError(fmt::format("{}\nIts input was {}", error.what(), quote(input, 300)));
  }
}

std::optional<Contents> StressHarness::answer_in_time(engine::Sandbox& sandbox,
                                                      std::string_view input,
                                                      const Cancelled& cancelled,
                                                      const ReferencePace::Question& question) {
  if (!is_paced_ || !reference_) return answer(sandbox, input, cancelled);
  if (!pace_.is_worth_asking(question)) return std::nullopt;
  // The clock starts at the first poll, after the wait for a turn in the queue.
  std::optional<Clock::time_point> start;
  bool is_late = false;
  try {
    auto expected = answer(sandbox, input, [&, patience = pace_.patience()] {
      if (!start) start = Clock::now();
      is_late = since(*start) > patience;
      return is_late || (cancelled && cancelled());
    });
    pace_.note_answer(question, start ? since(*start) : Duration(0));
    return expected;
  } catch (const Abandoned&) {
    if (!is_late) throw;
  }
  pace_.note_timeout(question);
  return std::nullopt;
}

void StressHarness::require_steady_answer(engine::Sandbox& sandbox,
                                          const Counterexample& example) const {
  if (!reference_ || example.run.verdict != Verdict::WrongAnswer) return;
  const auto again =
      problem::as_test_data(problem::run_reference(reference_->program(), problem_, problem_.setup,
                                                   sandbox, example.input),
                            problem_.check_of(problem_.setup));
  const auto decision = runner_->check(sandbox, {example.input, *example.expected}, again.view());
  if (decision.verdict == Verdict::Accepted) return;
  if (!problem_.checker.empty()) {
    throw JudgeError(
        fmt::format("the checker does not accept what the reference {} prints for the input {}: {}",
                    reference_->program().name(), quote(example.input, 300), decision.message));
  }
  throw JudgeError(
      fmt::format("the reference {} gives different answers to the input {}; look for an "
                  "uninitialised variable, the clock or randomness in it",
                  reference_->program().name(), quote(example.input, 300)));
}

judge::TestRun StressHarness::run(engine::Sandbox& sandbox, const judge::Case& test,
                                  const engine::Limits& limits, const Cancelled& cancelled) const {
  auto tested = runner_->run(*submission_.build.program, sandbox, test,
                             {.limits = limits, .may_rerun = false, .cancelled = cancelled});
  if (tested.was_cancelled()) throw Abandoned();
  if (tested.decision.verdict == Verdict::JudgeError)
    throw JudgeError(
        fmt::format("{}\nThe input was {}", tested.decision.message, quote(test.input, 300)));
  return tested;
}

std::optional<Counterexample> StressHarness::counterexample_in(const judge::TestRun& tested,
                                                               const judge::Case& test) const {
  const Verdict verdict = tested.decision.verdict;
  if (verdict == Verdict::Accepted) return std::nullopt;
  // What a runaway program printed matters only at its start.
  const Bytes kept = verdict == Verdict::WrongAnswer ? limits_.output : kibibytes(64);
  constexpr std::size_t kInputLines = 60;
  Counterexample example{std::string(test.input),
                         test.answer ? std::optional<std::string>(*test.answer) : std::nullopt,
                         std::string(cut(tested.run.output.view(), kept.count)), tested.result(""),
                         judge::detail_of(tested, test, source_)};
  example.detail.input = excerpt_of(test.input, kInputLines);
  return example;
}

std::optional<Counterexample> StressHarness::test(engine::Sandbox& sandbox, std::string_view input,
                                                  const engine::Limits& limits,
                                                  const Cancelled& cancelled) {
  return test_against(sandbox, input, answer_in_time(sandbox, input, cancelled, {input.size()}),
                      limits, cancelled);
}

std::optional<Counterexample> StressHarness::test(engine::Sandbox& sandbox, const Sample& sample,
                                                  const Recipe& made, const engine::Limits& limits,
                                                  const Cancelled& cancelled) {
  ReferencePace::Question question{sample.input.size()};
  if (sample.tape) {
    question.size = {made.scale, made.reach};
    for (const auto& block : *sample.tape) question.values += block.values.size();
  }
  return test_against(sandbox, sample.input,
                      answer_in_time(sandbox, sample.input, cancelled, question), limits,
                      cancelled);
}

std::optional<Counterexample> StressHarness::test_again(engine::Sandbox& sandbox,
                                                        const Counterexample& example) {
  if (!example.expected) return test(sandbox, example.input, limits_);
  return test_against(sandbox, example.input, answer(sandbox, example.input), limits_, {});
}

std::optional<Counterexample> StressHarness::test_against(engine::Sandbox& sandbox,
                                                          std::string_view input,
                                                          const std::optional<Contents>& expected,
                                                          const engine::Limits& limits,
                                                          const Cancelled& cancelled) {
  const judge::Case test{input, expected ? std::optional(expected->view()) : std::nullopt};
  auto example = counterexample_in(run(sandbox, test, limits, cancelled), test);
  if (!example || (is_withheld_ && is_withheld_(input))) return std::nullopt;
  judge::require_room_for_answer(problem_, *runner_, sandbox, test, "a generated input");
  return example;
}

}  // namespace grader::stress
