#include "course/cluster/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "course/out_folder.hpp"
#include "course/safe_names.hpp"

namespace grader::course {
namespace {

std::string label_of(const ShardFile& file) {
  return fmt::format("{} (shard {}/{})", file.name(), file.shard().number, file.shard().count);
}

}  // namespace

ShardSet::ShardSet(const std::vector<fs::path>& folders, const ShardSettings* wanted) {
  Strings faults;
  for (const auto& folder : folders) {
    try {
      shards_.emplace_back(folder);
    } catch (const InputError& error) {
      faults.emplace_back(error.what());
    }
  }
  std::stable_sort(shards_.begin(), shards_.end(), [](const ShardFile& a, const ShardFile& b) {
    return a.shard().number < b.shard().number;
  });
  for (auto& fault : faults_of_numbering()) faults.push_back(std::move(fault));

  std::vector<SettingsOfShard> holders;
  if (wanted != nullptr) holders.push_back({"this run", wanted});
  for (const auto& file : shards_) {
    if (file.summary()) {
      holders.push_back({label_of(file), &file.summary()->settings});
    } else {
      faults.push_back(label_of(file) + " is unfinished; wait for it, or run its command again");
    }
  }
  const auto differences = differences_in(holders);
  for (const auto& line : differences) faults.push_back("the shards were judged on " + line);
  if (!differences.empty()) {
    faults.emplace_back(
        "run the odd ones again with the same files and options; a time limit that is inferred can "
        "be fixed with --time-limit");
  }
  if (!faults.empty()) throw InputError("cannot merge:\n  " + join(faults, "\n  "));
}

Strings ShardSet::faults_of_numbering() const {
  std::map<std::size_t, Strings> by_count, by_number;
  for (const auto& file : shards_) {
    by_count[file.shard().count].push_back(label_of(file));
    by_number[file.shard().number].push_back(file.name());
  }
  if (by_count.empty()) return {"give the --out folders of `grader grade --shard I/N`"};
  if (by_count.size() > 1) {
    Strings sides;
    sides.reserve(by_count.size());
    for (const auto& [count, names] : by_count) sides.push_back(first_few(names, kMostShardsNamed));
    return {"the class was split into different numbers of shards: " + join(sides, "; ") +
            "; use one N in every --shard I/N"};
  }
  const auto count = by_count.begin()->first;
  Strings faults, missing;
  for (std::size_t number = 1; number <= count; ++number) {
    const auto& names = by_number[number];
    const auto shard = fmt::format("{}/{}", number, count);
    if (names.empty()) missing.push_back(shard);
    if (names.size() > 1) {
      faults.push_back(fmt::format("shard {} is repeated, in {}; give it once", shard,
                                   first_few(names, kMostShardsNamed)));
    }
  }
  if (missing.size() == 1)
    faults.push_back("shard " + missing.front() + " is missing; give its folder too");
  if (missing.size() > 1)
    faults.push_back("shards " + first_few(missing, kMostShardsNamed) +
                     " are missing; give their folders too");
  return faults;
}

Assignment ShardSet::assignment() const {
  const auto results = unjudged_class();
  const auto known = shards_.front().problems();
  Assignment assignment;
  for (const auto& problem : results.problems) {
    const auto& name = problem.summary.name;
    const auto found = std::find_if(known.begin(), known.end(),
                                    [&](const ProblemIdentity& each) { return each.name == name; });
    assignment.problems.push_back(found == known.end() ? ProblemIdentity{name} : *found);
  }
  assignment.programs = [this] {
    Digests sources;
    for (const auto& file : shards_) {
      sources.insert(file.summary()->sources.begin(), file.summary()->sources.end());
    }
    return sources;
  };
  return assignment;
}

void ShardSet::merge_marks(ResultStore& store, ClassResults& results) const {
  for (const auto& file : shards_) {
    file.for_each_mark([&](PlacedMark placed) {
      if (placed.student >= results.students.size() || placed.problem >= results.problems.size())
        file.refuse_as_damaged();
      Mark& mark = results.students[placed.student].marks[placed.problem];
      const bool is_rival = mark.is_earlier || placed.mark.is_earlier;
      if (mark.state != Mark::State::Missing && !is_rival) file.refuse_as_damaged();
      mark.offer(std::move(placed.mark));
    });
    store.import(file.file(), ResultStore::OnClash::TakeTheirs, file.summary()->sources);
    for (const auto& warning : file.summary()->warnings) {
      if (!contains(results.warnings, warning)) results.warnings.push_back(warning);
    }
  }
}

void ShardSet::merge_challenges(WrittenFiles& files, ClassResults& results) const {
  Strings unchallenged;
  for (const auto& file : shards_) {
    if (!file.summary()->was_challenged) unchallenged.push_back(label_of(file));
  }
  if (unchallenged.size() == shards_.size()) return;
  results.challenged = true;
  const auto folder_of = [&](std::size_t problem) {
    return fs::path(OutFolder::kChallenge) /
           safe_file_name(results.problems.at(problem).summary.name);
  };
  for (std::size_t p = 0; p < results.problems.size(); ++p) files.remove(folder_of(p));

  auto& merged = results.challenges;
  std::map<std::size_t, std::map<std::string, std::size_t>> places;  // by problem and input
  for (const auto& file : shards_) {
    file.for_each_challenge([&](const FoundChallenge& found) {
      const Challenge& part = found.challenge;
      auto& known = places[part.problem];
      const auto [place, is_new] = known.emplace(sha256(found.input), merged.size());
      if (is_new) {
        const std::string stem =
            folder_of(part.problem) / fmt::format("challenge-{}", known.size());
        merged.push_back({part.problem, stem + ".in", stem + ".ans", part.input});
        files.write(merged.back().input_file, found.input);
        files.write(merged.back().answer_file, found.answer);
      }
      Challenge& whole = merged[place->second];
      whole.failing += part.failing;
      whole.lucky.insert(whole.lucky.end(), part.lucky.begin(), part.lucky.end());
      std::sort(whole.lucky.begin(), whole.lucky.end());
    });
  }
  if (!unchallenged.empty()) {
    results.warnings.push_back("graded without --challenge: " +
                               first_few(unchallenged, kMostShardsNamed));
  }
  if (!merged.empty() && shards_.size() > 1) {
    results.warnings.emplace_back(
        "each counterexample was tried only within the shard that found it; to try them on the "
        "whole class, run the same `grade --challenge` on this folder without --shard");
  }
}

}  // namespace grader::course
