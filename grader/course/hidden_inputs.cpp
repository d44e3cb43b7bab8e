#include "course/hidden_inputs.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/test_run.hpp"

namespace grader::course {
namespace {

std::string hash_of_words(std::string_view text) { return sha256(join(split_words(text), " ")); }

}  // namespace

bool HiddenInputs::contains(std::string_view input) {
  const auto hash = hash_of_words(input);
  const std::lock_guard lock(mutex_);
  if (!unread_) {
    std::map<std::size_t, std::vector<const problem::Test*>> all;
    for (const auto& test : problem_.tests)
      all[count_words(judge::TestData(test, problem_).as_case().input)].push_back(&test);
    unread_ = std::move(all);
  }
  for (auto& tests = (*unread_)[count_words(input)]; !tests.empty(); tests.pop_back()) {
    const problem::Test& test = *tests.back();
    (problem_.is_sample(test) ? shown_ : hidden_)
        .insert(hash_of_words(judge::TestData(test, problem_).as_case().input));
  }
  return hidden_.contains(hash) && !shown_.contains(hash);
}

}  // namespace grader::course
