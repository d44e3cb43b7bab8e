#include "course/import/timestamps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

struct TimeParts {
  Strings numbers{}, words{};
};

TimeParts parts_of_time(std::string_view text) {
  // "p.m." is one word.
  const auto folded =
      replace_all(replace_all(without_accents(fold_name(text)), ". m", "m"), ".m.", "m");
  std::string numbers, words;
  for (const char c : folded) {
    numbers += is_digit(c) ? c : ' ';
    words += c >= 'a' && c <= 'z' ? c : ' ';
  }
  return {split_words(numbers), split_words(words)};
}

// From 1, in English, French, Spanish, Portuguese, Dutch or German; 0 if none is named.
int month_among(const Strings& words) {
  constexpr std::array kStarts = {"jan ene",     "feb fev",     "mar mrt maa", "apr avr abr",
                                  "may mai mei", "jun juin",    "jul juil",    "aug aou ago",
                                  "sep set",     "oct okt out", "nov",         "dec dic dez"};
  // From the end, since a weekday such as "mardi" may come first.
  for (const auto& word : Strings(words.rbegin(), words.rend())) {
    for (std::size_t i = 0; i < kStarts.size(); ++i) {
      const auto starts = [&](const std::string& start) { return word.starts_with(start); };
      if (std::ranges::any_of(split_words(kStarts.at(i)), starts)) return static_cast<int>(i) + 1;
    }
  }
  return 0;
}

// Takes "-08:00" or "+0900" off the end, and returns it in minutes.
int take_zone(std::string_view& text) {
  const auto sign = text.find_last_of("+-");
  if (sign == std::string_view::npos || text.find(':') > sign) return 0;
  const auto digits = replace_all(text.substr(sign + 1), ":", "");
  if (digits.size() != 4 || !is_number(digits)) return 0;
  const int minutes = std::stoi(digits) / 100 * 60 + std::stoi(digits) % 100;
  const bool west = text[sign] == '-';
  text = text.substr(0, sign);
  return west ? -minutes : minutes;
}

bool is_year(const std::string& number) { return number.size() == 4 && number.starts_with("20"); }

}  // namespace

std::optional<std::string> sortable_time(std::string_view text) {
  using namespace std::chrono;
  const minutes zone(take_zone(text));
  auto parts = parts_of_time(text);
  auto& numbers = parts.numbers;
  const auto& words = parts.words;
  // Brings them into the order year, month, day, hour, minute, second.
  if (const int named = month_among(words); named > 0 && numbers.size() > 1) {
    if (is_year(numbers[1])) std::swap(numbers[0], numbers[1]);
    numbers.insert(numbers.begin() + 1, std::to_string(named));
  }
  if (numbers.size() < 4 || !is_year(numbers[0])) return std::nullopt;
  if (const auto clock = numbers[3]; clock.size() > 2) {  // a file's name cannot hold the colon
    numbers[3] = clock.substr(0, clock.size() - 2);
    numbers.insert(numbers.begin() + 4, clock.substr(clock.size() - 2));
  }
  numbers.resize(6, "0");
  if (std::ranges::any_of(numbers, [](const auto& one) { return one.size() > 4; })) {
    return std::nullopt;
  }
  const auto at = [&](std::size_t i) { return std::stoi(numbers[i]); };
  const auto date = year(at(0)) / at(1) / at(2);
  if (!date.ok()) return std::nullopt;
  const bool afternoon = contains(words, "pm") || contains(text, "오후");
  const bool morning = contains(words, "am") || contains(text, "오전");
  const hours hour(afternoon || morning ? at(3) % 12 + (afternoon ? 12 : 0) : at(3));
  const auto time = sys_days(date) + hour + minutes(at(4)) + seconds(at(5)) - zone;
  return fmt::format("{:012}", time.time_since_epoch().count());
}

bool looks_like_time(std::string_view text) {
  const auto numbers = parts_of_time(text).numbers;
  return numbers.size() >= 3 && std::ranges::any_of(numbers, is_year);
}

}  // namespace grader::course
