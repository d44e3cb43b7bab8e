#include "course/gradebook/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace grader::course {

Strings words_of(std::string_view text) {
  auto folded = fold_name(text);
  for (const char* mark : {"’", "‘", "–", "—", "‐", "·"}) folded = replace_all(folded, mark, " ");
  for (char& c : folded) {
    if (c == '_' || (static_cast<unsigned char>(c) < 0x80 && !is_word_character(c))) c = ' ';
  }
  return split_words(folded);
}

std::string squashed(std::string_view text) { return join(words_of(text), ""); }

Strings name_forms(std::string_view name) {
  constexpr std::size_t kMostTurns = 12;
  auto words = words_of(name);
  std::erase_if(words, [](const std::string& word) { return word.size() > 4 && is_number(word); });
  Strings forms;
  for (std::size_t turn = 0; turn < std::min(words.size(), kMostTurns); ++turn) {
    if (auto form = join(words, ""); !contains(forms, form)) forms.push_back(std::move(form));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return forms;
}

std::string plain_id(std::string_view id) {
  auto text = fold_name(trim(id));
  if (text.starts_with("=\"") && text.ends_with('"')) text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'') || text.starts_with('#')) text.erase(0, 1);
  if (text.empty() || text.find_first_not_of("0123456789.,' e+") != std::string::npos) return text;
  if (contains(text, "e+")) return {};
  // Removes zeros after the point, then thousands separators. In "12.000" the point is a separator.
  auto digits = text;
  const auto point = digits.find_last_of(".,");
  if (point != std::string::npos && digits.size() - point != 4 &&
      digits.find_first_not_of('0', point + 1) == std::string::npos) {
    digits.erase(point);
  }
  for (auto at = digits.size(); at > 4 && contains(".,' ", digits.substr(at - 4, 1)); at -= 4) {
    digits.erase(at - 4, 1);
  }
  if (!is_number(digits)) return text;
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

const std::string& handle_of(const Student& student) {
  return student.id.empty() ? student.key : student.id;
}

std::string label_of(std::string_view name, std::string_view id) {
  if (name.empty() || id.empty() || name == id)
    return printable(cut(name.empty() ? id : name, 200));
  return printable(fmt::format("{} ({})", cut(name, 200), cut(id, 200)));
}

std::size_t problem_called(std::string_view name,
                           const std::vector<problem::ProblemSummary>& problems,
                           const std::string& place) {
  const auto wanted = fold_name(name);
  Strings names;
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (fold_name(problems[i].name) == wanted) return i;
    names.push_back(problems[i].name);
    auto others = problems[i].aliases;
    others.push_back(problems[i].title);
    if (std::any_of(others.begin(), others.end(),
                    [&](const std::string& other) { return fold_name(other) == wanted; })) {
      found.push_back(i);
    }
  }
  if (found.size() == 1) return found[0];
  throw InputError(fmt::format("{}: {} is not the name of a problem being graded ({}){}", place,
                               quote(name), printable(join(names, ", ")), suggestion(name, names)));
}

}  // namespace grader::course
