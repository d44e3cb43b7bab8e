#include "audit/mutation/mutant_order.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "draw/random.hpp"

namespace grader::audit::mutation {

// The edits of one kind in one solution form a queue, and the queues take turns. A longer queue
// gets more turns, though not in proportion. An edit of low weight waits longer in its queue.
std::vector<Choice> choices_of(const std::vector<engine::Source>& solutions, std::uint64_t seed) {
  struct Waiting {
    double turn;
    Choice choice;
  };
  const auto sort_by_turn = [](std::vector<Waiting>& list) {
    std::stable_sort(list.begin(), list.end(),
                     [](const Waiting& a, const Waiting& b) { return a.turn < b.turn; });
  };
  draw::Random random(seed);
  const auto fraction = [&] { return static_cast<double>(random.integer(1, 1 << 30)) / (1 << 30); };

  std::map<std::pair<std::size_t, Kind>, std::vector<Waiting>> queues;
  for (std::size_t solution = 0; solution < solutions.size(); ++solution) {
    const auto& files = solutions[solution].files;
    for (std::size_t file = 0; file < files.size(); ++file) {
      if (files[file].is_shared()) continue;
      for (const auto& edit : edits_of(files[file].text)) {
        queues[{solution, edit.kind}].push_back({fraction() / edit.weight, {solution, file, edit}});
      }
    }
  }
  std::vector<Waiting> all;
  for (auto& [key, queue] : queues) {
    sort_by_turn(queue);
    double clock = 0;
    for (auto& waiting : queue) {
      const double wait = 1 / (waiting.choice.edit.weight * std::sqrt(queue.size()));
      waiting.turn = clock + wait * fraction();
      clock += wait;
      all.push_back(std::move(waiting));
    }
  }
  sort_by_turn(all);
  std::vector<Choice> choices;
  choices.reserve(all.size());
  for (auto& waiting : all) choices.push_back(std::move(waiting.choice));
  return choices;
}

}  // namespace grader::audit::mutation
