#include "problem/sample_names.hpp"

#include <algorithm>

#include <span>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "problem/naming.hpp"

namespace grader::problem {
namespace {

Strings words_without_numbers(std::string_view name) {
  auto words = words_of_name(name);
  std::erase_if(words, is_number);
  return words;
}

bool means_sample(const std::string& word) {
  // Korean joins words without a space: 예제입력.
  return contains({"sample", "samples", "example", "examples"}, word) || word.starts_with("예제");
}

bool means_hidden(const std::string& word) { return contains({"hidden", "secret"}, word); }

}  // namespace

bool is_sample_name(std::string_view test, const Strings& problem_names) {
  bool is_sample = false;
  for (const auto& part : fs::path(test)) {
    const auto words = words_without_numbers(part.native());
    if (words.size() == 1 && means_hidden(words.front())) return false;
    std::size_t skipped = 0;
    for (const auto& name : problem_names) {
      const auto own = words_without_numbers(name);
      if (own.size() <= words.size() && std::equal(own.begin(), own.end(), words.begin()))
        skipped = std::max(skipped, own.size());
    }
    const auto rest = std::span(words).subspan(skipped);
    if (std::any_of(rest.begin(), rest.end(), means_hidden)) return false;
    is_sample = is_sample || (!rest.empty() && means_sample(rest.front()));
  }
  return is_sample;
}

bool is_hidden_folder(std::string_view name) { return means_hidden(fold_name(name)); }

}  // namespace grader::problem
