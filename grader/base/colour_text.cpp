#include "base/colour_text.hpp"

#include <algorithm>
#include <bit>

namespace grader {
namespace {

constexpr std::string_view kCodeStart = "\x1b[";
constexpr std::size_t kLongestCode = 48;

// Where the numbers of the code at the text's start end.
std::size_t end_of_numbers(std::string_view text) {
  return text.substr(0, kLongestCode).find_first_not_of("0123456789;", kCodeStart.size());
}

// Blinking and concealed text could hide what follows from the reader.
bool is_harmless(std::string_view code) {
  const auto numbers = split_words(replace_all(code, ";", " "));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto number = std::strtoul(numbers[i].c_str(), nullptr, 10);
    if (number == 5 || number == 6 || number == 8) return false;
    if ((number == 38 || number == 48) && i + 1 < numbers.size())
      i += numbers[i + 1] == "5" ? 2 : 4;
  }
  return true;
}

// `convert` gives what stands for the text between the codes.
template <typename Convert>
std::string with_codes(std::string_view text, bool keeps_codes, Convert convert) {
  std::string result;
  std::size_t done = 0;
  for (auto at = text.find(kCodeStart); at != std::string_view::npos;
       at = text.find(kCodeStart, at + 1)) {
    const auto end = end_of_numbers(text.substr(at));
    if (end == std::string_view::npos || text[at + end] != 'm') continue;
    result += convert(text.substr(done, at - done));
    if (keeps_codes && is_harmless(text.substr(at + kCodeStart.size(), end - kCodeStart.size())))
      result += text.substr(at, end + 1);
    done = at + end + 1;
  }
  return result.append(convert(text.substr(done)));
}

}  // namespace

std::string coloured(std::string_view text, const Style& style) {
  return with_codes(text, style.colour,
                    [](std::string_view part) { return printable(part, true); });
}

std::string without_colour(std::string_view text) {
  return with_codes(text, false, [](std::string_view part) { return part; });
}

std::size_t complete_size(std::string_view text) {
  if (const auto code = text.rfind('\x1b');
      code != std::string_view::npos && text.size() - code < kLongestCode &&
      end_of_numbers(text.substr(code)) == std::string_view::npos)
    return code;
  if (text.ends_with('\r')) return text.size() - 1;
  // The first byte of a character has a leading 1 for each of its bytes.
  for (std::size_t back = 1; back <= std::min<std::size_t>(text.size(), 3); ++back) {
    const auto ones = static_cast<std::size_t>(
        std::countl_one(static_cast<unsigned char>(text[text.size() - back])));
    if (ones != 1) return ones > back ? text.size() - back : text.size();
  }
  return text.size();
}

}  // namespace grader
