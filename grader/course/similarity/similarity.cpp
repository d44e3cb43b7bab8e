#include "course/similarity/similarity.hpp"

#include <algorithm>

#include "base/interrupt.hpp"

namespace grader::course {
namespace {

void keep_most_alike(std::vector<SimilarPair>& pairs, std::size_t most) {
  const auto rank = [](const SimilarPair& pair) {
    return std::tuple(-pair.similarity, pair.a, pair.b);
  };
  std::ranges::sort(pairs, {}, rank);
  pairs.resize(std::min(pairs.size(), most));
}

}  // namespace

Similarity::Similarity(const Files& starter) {
  for (const auto& print : fingerprints_of(starter)) index_[print.hash].is_starter = true;
}

void Similarity::add(const Files& program, bool is_earlier) {
  const auto number = static_cast<std::uint32_t>(programs_.size());
  auto& own = programs_.emplace_back();
  class_size_ += is_earlier || program.empty() ? 0 : 1;
  if (!is_earlier) end_of_class_ = programs_.size();
  for (const auto& print : fingerprints_of(program)) {
    Holders& holders = index_[print.hash];
    if (!holders.programs.empty() && holders.programs.back() == number) continue;
    holders.programs.push_back(number);
    holders.in_class += is_earlier ? 0 : 1;
    own.push_back(&holders);
  }
}

// In full while at most half of the others have it too, and not at all once all of them do. The
// pair itself is not counted, so that a class of two can be compared.
double Similarity::weight_of(const Holders& holders) const {
  const double others = std::max(static_cast<double>(class_size_) - 2, 3.0);
  return holders.is_starter ? 0 : std::clamp(2 * (1 - (holders.in_class - 2.0) / others), 0.0, 1.0);
}

double Similarity::weight_of(std::size_t program) const {
  double sum = 0;
  for (const Holders* holders : programs_[program]) sum += weight_of(*holders);
  return sum;
}

bool Similarity::is_too_short(std::size_t program) const {
  constexpr double kEnough = 30;
  return weight_of(program) < kEnough;
}

// Twice what they share, over what they both have.
std::vector<SimilarPair> Similarity::pairs(std::size_t most) const {
  std::vector<double> whole(programs_.size());
  for (std::size_t i = 0; i < whole.size(); ++i) whole[i] = weight_of(i);
  std::vector<SimilarPair> found;
  double least = 0;
  for (std::size_t a = 0; a < end_of_class_; ++a) {
    throw_if_interrupted();
    std::vector<double> shared(programs_.size());
    for (const Holders* holders : programs_[a]) {
      const double weight = weight_of(*holders);
      if (weight == 0) continue;
      const auto& others = holders->programs;
      for (auto b = std::ranges::upper_bound(others, a); b != others.end(); ++b)
        shared[*b] += weight;
    }
    for (std::size_t b = a + 1; b < shared.size(); ++b) {
      const double similarity =
          shared[b] > 0 ? std::min(1.0, 2 * shared[b] / (whole[a] + whole[b])) : 0;
      if (similarity > least) found.push_back({a, b, similarity});
    }
    if (found.size() <= 2 * most) continue;
    keep_most_alike(found, most);
    least = found.back().similarity;
  }
  keep_most_alike(found, most);
  return found;
}

std::vector<std::vector<std::uint32_t>> Similarity::matching_lines(const Files& program,
                                                                   std::size_t other) const {
  constexpr std::ptrdiff_t kShortestRun = 8;
  const auto prints = fingerprints_of(program);
  const auto is_shared = [&](const Fingerprint& print) {
    const Holders& holders = index_.at(print.hash);
    return std::ranges::binary_search(holders.programs, other);
  };
  const auto is_telling = [&](const Fingerprint& print) {
    return weight_of(index_.at(print.hash)) > 0.5;
  };
  std::vector<std::vector<std::uint32_t>> lines(program.size());
  for (auto start = prints.begin(); start != prints.end();) {
    const auto end = std::find_if_not(start, prints.end(), is_shared);
    const bool counts = end - start >= kShortestRun && std::any_of(start, end, is_telling);
    for (auto print = start; counts && print != end; ++print) {
      auto& own = lines[print->file];
      for (auto line = std::max(print->first_line, own.empty() ? 0 : own.back() + 1);
           line <= print->last_line; ++line)
        own.push_back(line);
    }
    start = std::find_if(end, prints.end(), is_shared);
  }
  return lines;
}

}  // namespace grader::course
