#include "course/gradebook/name_check.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool has_latin(const std::string& text) { return std::ranges::any_of(text, is_ascii_byte); }

Strings name_words(std::string_view name) {
  auto text = without_accents(name);
  std::ranges::replace_if(text, is_digit, ' ');
  return words_of(text);
}

// Whether each of `some` is a word of `all`, or the start of one: "Ben" for "Benjamin".
bool has_all_words(Strings all, const Strings& some) {
  for (const auto& word : some) {
    auto found = std::ranges::find(all, word);
    if (found == all.end()) {
      found = std::ranges::find_if(all, [&](const auto& other) { return other.starts_with(word); });
    }
    if (found == all.end()) return false;
    all.erase(found);
  }
  return true;
}

// Canvas writes a name without spaces, and its older versions drop the letters outside ASCII.
bool is_squashed_from(const std::string& word, std::string_view name) {
  return std::ranges::any_of(name_forms(name), [&](std::string form) {
    std::erase_if(form, [](char c) { return !is_ascii_byte(c); });
    return form == word;
  });
}

// As `compare_names`, where `a` is the one that may be shortened or lack its spaces.
NameMatch match_within(std::string_view a, std::string_view b) {
  const auto some = name_words(a);
  const auto all = name_words(b);
  const auto joined = join(some, "");
  if (contains(name_forms(join(all, " ")), joined) || is_squashed_from(joined, b) ||
      (some.size() > 1 && has_all_words(all, some))) {
    return NameMatch::Same;
  }
  // "parkana" and "parkanamaria" start and end with words of "Ana Park" and "Ana Maria Park".
  const auto shared = std::ranges::count_if(all, [&](const std::string& word) {
    if (word.size() < 2) return false;
    return contains(some, word) ||
           (some.size() == 1 && (joined.starts_with(word) || joined.ends_with(word)));
  });
  const auto is_inside = [&](const std::string& word) { return contains(joined, word); };
  if (shared == 0) return NameMatch::Different;
  const auto made_of_two = [&](const std::string& first) {
    return joined.starts_with(first) && contains(all, joined.substr(first.size()));
  };
  const bool whole = some.size() == 1 && all.size() > 1 &&
                     (std::ranges::all_of(all, is_inside) || std::ranges::any_of(all, made_of_two));
  return whole ? NameMatch::Same : NameMatch::Partly;
}

}  // namespace

NameMatch compare_names(std::string_view a, std::string_view b) {
  const auto first = join(name_words(a), "");
  const auto second = join(name_words(b), "");
  if (first.empty() || second.empty()) return NameMatch::Unknown;
  const auto match = std::min(match_within(a, b), match_within(b, a));
  if (match == NameMatch::Different && has_latin(first) != has_latin(second)) {
    return NameMatch::Unknown;
  }
  // A Korean or Chinese family name is one character, and siblings often share another one too.
  return match == NameMatch::Partly && !has_latin(first + second) &&
                 (name_words(a).size() == 1 || name_words(b).size() == 1)
             ? NameMatch::Different
             : match;
}

bool is_team_name(std::string_view name) {
  const auto text = squashed(name);
  const auto bare = join(name_words(name), "");
  const Strings words = {"team", "group", "grupo", "grupp", "equip", "팀", "모둠", "그룹"};
  return (bare == "조" && bare != text) || std::ranges::any_of(words, [&](const auto& word) {
           return bare.starts_with(word) || bare.ends_with(word);
         });
}

}  // namespace grader::course
