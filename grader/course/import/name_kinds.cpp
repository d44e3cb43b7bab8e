#include "course/import/name_kinds.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "problem/naming.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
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

bool is_neutral_name(std::string_view name) {
  const auto words = problem::words_of_name(name);
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return is_neutral_word(word) || (is_number(word) && word.size() <= 2);
  });
}

bool is_section_name(std::string_view name) {
  static const auto kWords = word_set(
      "section sec class period tutorial recitation morning afternoon evening monday tuesday "
      "wednesday thursday friday 반 오전 오후 주간 야간");
  const auto spaced = replace_all(replace_all(std::string(name), "분반", "반"), "반", " 반");
  auto words = problem::words_of_name(spaced);
  std::erase_if(words, [](const std::string& word) {
    return word.size() == 1 || (is_number(word) && word.size() <= 3);
  });
  return !words.empty() && std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return kWords.contains(word);
  });
}

bool is_impersonal_name(std::string_view name) {
  auto words = problem::words_of_name(name);
  // A year or an exercise's number may come with such words; a student's id is longer.
  std::erase_if(words, [](const std::string& word) { return is_number(word) && word.size() <= 4; });
  return !words.empty() && std::all_of(words.begin(), words.end(), is_impersonal_word);
}

}  // namespace grader::course
