// Decides which problem a solution is for, from the name that its author gave it. Reads no file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problem/summary.hpp"

namespace grader::problem {

struct NamedProblem {
  std::optional<std::size_t> problem{};  // empty if none is named, or several are
  bool elsewhere = false;                // plainly another problem, or another site's
};

// Names, aliases and titles match as whole words, whatever their case, width, composition and
// separators; numbers match by value.
class ProblemNames {
 public:
  explicit ProblemNames(const std::vector<ProblemSummary>& problems);

  // `path` is relative, with `/` between folders. The file's name decides, then the nearest folder.
  NamedProblem of_path(std::string_view path) const;
  // The one problem that a name or a comment mentions. In `prose`, "a" and "1" name nothing.
  std::optional<std::size_t> of_text(std::string_view text, bool prose = false) const;
  // "kim" for "kim_castle", nothing for "castle", and `name` itself if it mentions no problem.
  std::string without_problem(std::string_view name) const;

 private:
  struct Spelling {
    std::string text;
    std::size_t problem;
  };
  struct Mention {
    std::size_t problem, begin, end;
    bool slight;  // so short that the match may be by chance
  };
  std::vector<Mention> mentions(std::string_view composed, bool numbers = true) const;

  std::vector<Spelling> spellings_;
  std::size_t longest_ = 0;
};

// The words and numbers of a name, folded: "BOJ_02234MySol" gives boj, 2234, my, sol.
Strings words_of_name(std::string_view name);
// Equal for names that differ only in case, separators and leading zeros.
std::string name_key(std::string_view name);

// Of one of those words. Shorter numbers count attempts, and longer ones are dates or students'
// ids.
bool is_problem_number(const std::string& word);
bool is_year(const std::string& word);

}  // namespace grader::problem
