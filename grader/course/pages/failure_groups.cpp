#include "course/pages/failure_groups.hpp"

#include <algorithm>
#include <unordered_map>

namespace grader::course {
namespace {

// Without the file and line, which differ between students who made the same mistake.
std::string first_compile_error(const std::string& message) {
  for (const auto line : split_lines(message)) {
    const auto folded = lower(line);
    auto at = folded.find("undefined reference");
    if (at == std::string::npos) {
      at = folded.find("error: ");
      if (at == std::string::npos) continue;
      while (at > 0 && is_word_character(line[at - 1])) --at;  // "SyntaxError: "
    }
    return std::string(trim(line.substr(at)));
  }
  return message;
}

// One fault, such as an overflow, prints different numbers in different programs.
std::string without_numbers(std::string_view text) {
  std::string shape;
  for (const char c : text) {
    if (!is_digit(c)) {
      shape += c;
      continue;
    }
    if (shape.ends_with('-')) shape.pop_back();
    if (!shape.ends_with('0')) shape += '0';
  }
  return shape;
}

// Empty for a mark that belongs in no group.
std::string failure_signature(const Mark& mark) {
  if (!mark.judged_score()) return {};
  const auto& result = mark.result;
  if (result.verdict == Verdict::CompileError) return "CE " + first_compile_error(result.message);
  const auto* first = result.first_failure();
  if (!first) return {};
  std::string way;
  for (const auto& test : result.tests) way.append(code_of(test.verdict)).push_back(' ');
  if (first->verdict == Verdict::WrongAnswer || first->verdict == Verdict::RuntimeError) {
    way += without_numbers(first->message);
  }
  return way;
}

template <typename KeyOf>
std::vector<std::vector<std::size_t>> students_sharing(const ClassResults& results,
                                                       std::size_t problem, KeyOf key_of) {
  std::vector<std::vector<std::size_t>> sets;
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t student = 0; student < results.students.size(); ++student) {
    const std::string key = key_of(results.students[student].marks.at(problem));
    if (key.empty()) continue;
    const auto place = places.try_emplace(key, sets.size()).first->second;
    if (place == sets.size()) sets.emplace_back();
    sets[place].push_back(student);
  }
  std::erase_if(sets, [](const auto& set) { return set.size() < 2; });
  std::stable_sort(sets.begin(), sets.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return sets;
}

}  // namespace

std::vector<FailureGroup> failure_groups(const ClassResults& results, std::size_t problem) {
  const auto input_size = [&](std::size_t student) {
    const auto& example = results.students[student].marks[problem].example;
    return example ? example->detail.input.size.count : ~std::uint64_t{0};
  };
  std::vector<FailureGroup> groups;
  for (auto& students : students_sharing(results, problem, failure_signature)) {
    const auto example = *std::min_element(students.begin(), students.end(), [&](auto a, auto b) {
      return input_size(a) < input_size(b);
    });
    const auto& result = results.students[example].marks[problem].result;
    const auto* first = result.first_failure();
    groups.push_back({std::move(students), example,
                      first ? first->message : first_compile_error(result.message)});
  }
  return groups;
}

std::vector<std::vector<std::size_t>> identical_sources(const ClassResults& results,
                                                        std::size_t problem) {
  return students_sharing(results, problem, [](const Mark& mark) { return mark.source_digest; });
}

}  // namespace grader::course
