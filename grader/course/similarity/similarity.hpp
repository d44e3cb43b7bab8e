// Ranks pairs of programs by how much code they share. It is evidence for a person to look at.
#pragma once

#include <unordered_map>

#include "course/similarity/fingerprints.hpp"

namespace grader::course {

struct SimilarPair {
  std::size_t a = 0, b = 0;
  double similarity = 0;  // 0 to 1
};

class Similarity {
 public:
  using Files = std::vector<ShownFile>;

  explicit Similarity(const Files& starter);

  // They are numbered from 0. Add the class before any program of an earlier year, which is
  // compared only with the class.
  void add(const Files& program, bool is_earlier = false);

  // The most alike first, without those that share nothing.
  std::vector<SimilarPair> pairs(std::size_t most) const;
  // Whether it has so little of its own that it may be like another by chance.
  bool is_too_short(std::size_t program) const;
  // For each of its files, the lines that hold a long run of what `other` has too.
  std::vector<std::vector<std::uint32_t>> matching_lines(const Files& program,
                                                         std::size_t other) const;

 private:
  struct Holders {
    std::vector<std::uint32_t> programs{};
    std::uint32_t in_class = 0;
    bool is_starter = false;
  };
  double weight_of(const Holders& holders) const;
  double weight_of(std::size_t program) const;

  std::unordered_map<std::uint64_t, Holders> index_;
  std::vector<std::vector<const Holders*>> programs_;
  std::size_t class_size_ = 0, end_of_class_ = 0;
};

}  // namespace grader::course
