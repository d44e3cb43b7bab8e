#include "stress/tape_recovery.hpp"

#include <algorithm>
#include <charconv>

namespace grader::stress {
namespace {

// Each way to give the tape's first few blocks values from `choices`, until `accept` takes one.
bool assign_sizes(draw::Tape& tape, const std::vector<std::size_t>& sizes, std::size_t done,
                  const std::vector<draw::Int>& choices, const std::function<bool()>& accept) {
  if (done == sizes.size()) return accept();
  return std::any_of(choices.begin(), choices.end(), [&](draw::Int choice) {
    tape[sizes[done]].values = {choice};
    return assign_sizes(tape, sizes, done + 1, choices, accept);
  });
}

// Replays the failure's draws on the stress generator, with guessed sizes in front of them, and
// checks whether that gives the same input.
void move_to_stress_generator(StressHarness& harness, Failure& failure) {
  constexpr std::size_t kMostSizes = 3;
  engine::Sandbox& sandbox = harness.job().sandbox();
  const draw::Block& last = failure.tape->back();
  for (std::size_t generator = 0; generator < harness.generator_count(); ++generator) {
    const Recipe recipe{generator, 1, 0};
    auto tape = harness.generate(sandbox, recipe).tape.value_or(draw::Tape());
    std::vector<std::size_t> sizes;
    while (sizes.size() < tape.size() && tape[sizes.size()].kind == draw::Kind::size)
      sizes.push_back(sizes.size());
    if (sizes.size() > kMostSizes) continue;
    tape.resize(sizes.size());
    std::copy_if(failure.tape->begin(), failure.tape->end(), std::back_inserter(tape),
                 [](const draw::Block& block) { return block.kind != draw::Kind::size; });
    std::optional<Sample> same;
    if (assign_sizes(tape, sizes, 0, {last.rows, last.columns}, [&] {
          same = harness.replay(sandbox, recipe, tape);
          return same && same->input == failure.example.input;
        })) {
      failure.tape = std::move(same->tape);
      failure.recipe = recipe;
      return;
    }
  }
}

}  // namespace

void recover_tape(StressHarness& harness, const problem::Test& test, Failure& failure) {
  if (!test.generator || test.generator->arguments.empty()) return;
  const Strings& arguments = test.generator->arguments;
  Recipe recipe;
  const auto& seed = arguments.front();
  if (std::from_chars(seed.data(), seed.data() + seed.size(), recipe.seed).ec != std::errc())
    return;
  try {
    recipe.generator =
        harness.add_generator({test.generator->program, {arguments.begin() + 1, arguments.end()}});
    auto sample = harness.generate(harness.job().sandbox(), recipe);
    if (!sample.tape || sample.input != failure.example.input) return;
    failure.tape = std::move(sample.tape);
    failure.recipe = recipe;
    move_to_stress_generator(harness, failure);
  } catch (const JudgeError&) {  // the text can still be shrunk
  }
}

}  // namespace grader::stress
