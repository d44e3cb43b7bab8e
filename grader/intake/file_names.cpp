#include "intake/file_names.hpp"

#include <algorithm>
#include <set>

#include "problem/naming.hpp"

namespace grader {
namespace {

std::set<std::string> word_set(std::string_view text) {
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

bool is_neutral_word(const std::string& word) {
  static const auto kWords = word_set(
      "main solution solutions solve solver sol answer source sources src code program prog app "
      "project my final new old fixed copy draft version ver v a hw homework assignment lab task "
      "first second third try attempt "
      "problem submission submit untitled java cpp c py python 소스 과제 풀이 제출 최종 복사본");
  return kWords.contains(word);
}

bool is_impersonal_word(const std::string& word) {
  static const auto kWords = word_set(
      "submissions assignments export exports download downloads archive class classroom course "
      "students section week exercise gradebook grades marks roster index readme read me notes "
      "instructions syllabus rubric statement license makefile cmake lists manifest include lib "
      "util utils common helper helpers pch stdafx test tests data input output sample samples "
      "docs all files folder wrapper drive moodle canvas blackboard boj baekjoon 백준 제출물");
  return kWords.contains(word) || is_neutral_word(word);
}

}  // namespace

NameParts split_extension(const std::string& name) {
  auto dot = name.rfind('.');
  if (dot == std::string::npos || dot == 0 || name.find_first_of("/ ", dot) != std::string::npos) {
    return {name, ""};
  }
  if (dot > 4 && lower(name.substr(dot - 4, 4)) == ".tar") dot -= 4;
  return {name.substr(0, dot), name.substr(dot)};
}

std::string without_clash_number(const std::string& stem) {
  const auto open = stem.rfind('(');
  if (open == std::string::npos || open == 0 || !stem.ends_with(')')) return stem;
  const auto number = stem.substr(open + 1, stem.size() - open - 2);
  return is_number(number) && number.size() <= 4 ? std::string(trim(stem.substr(0, open))) : stem;
}

Strings split_at(std::string_view text, char separator) {
  Strings parts;
  for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
    end = std::min(text.find(separator, at), text.size());
    parts.emplace_back(text.substr(at, end - at));
  }
  return parts;
}

bool is_header_name(const std::string& name, const Languages& languages) {
  const fs::path path(name);
  return std::any_of(languages.all().begin(), languages.all().end(),
                     [&](const Language& language) { return language.is_header(path); });
}

bool is_neutral_name(std::string_view name) {
  const auto words = words_of_name(name);
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return is_neutral_word(word) || (is_number(word) && word.size() <= 2);
  });
}

bool is_section_name(std::string_view name) {
  static const auto kWords = word_set(
      "section sec class period tutorial recitation morning afternoon evening monday tuesday "
      "wednesday thursday friday 반 오전 오후 주간 야간");
  const auto spaced = replace_all(replace_all(std::string(name), "분반", "반"), "반", " 반");
  auto words = words_of_name(spaced);
  std::erase_if(words, [](const std::string& word) {
    return word.size() == 1 || (is_number(word) && word.size() <= 3);
  });
  return !words.empty() && std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return kWords.contains(word);
  });
}

bool is_impersonal_name(std::string_view name) {
  auto words = words_of_name(name);
  // A year or an exercise's number may come with such words; a student's id is longer.
  std::erase_if(words, [](const std::string& word) { return is_number(word) && word.size() <= 4; });
  return !words.empty() && std::all_of(words.begin(), words.end(), is_impersonal_word);
}

}  // namespace grader
