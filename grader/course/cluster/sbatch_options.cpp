#include "course/cluster/sbatch_options.hpp"

#include "base/error.hpp"

namespace grader::course {
namespace {

void require_passable(std::string_view option) {
  const auto name =
      option.starts_with("--") ? option.substr(0, option.find('=')) : option.substr(0, 2);
  if (contains({"--array", "-a", "--chdir", "-D", "--wrap", "--wait", "-W", "--test-only",
                "--quiet", "-Q"},
               name)) {
    throw InputError("--sbatch: the grader submits and watches the job array itself, so drop " +
                     quote(name));
  }
}

std::string without_quotes(std::string_view text) {
  const bool quoted =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

// The length of the first option in `text`, with its value.
std::size_t option_length(std::string_view text) {
  char open_quote = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const char before = text[i - 1];
    if (open_quote != 0) {
      if (text[i] == open_quote) open_quote = 0;
    } else if ((text[i] == '"' || text[i] == '\'') && (before == '=' || is_space(before))) {
      open_quote = text[i];
    } else if (text[i] == '-' && is_space(before)) {
      return i;
    }
  }
  return text.size();
}

}  // namespace

Strings sbatch_words(const Strings& values) {
  Strings words;
  for (const auto& value : values) {
    auto rest = trim(value);
    if (rest.size() < 2 || rest[0] != '-' || rest == "--") {
      throw InputError(
          "--sbatch: give an option with its value, as --sbatch=--partition=short, not " +
          quote(value));
    }
    while (!rest.empty()) {
      const auto length = option_length(rest);
      const auto option = trim(rest.substr(0, length));
      rest.remove_prefix(length);
      const auto end = option.find_first_of("= \t");
      require_passable(option.substr(0, end));
      if (end == std::string_view::npos) {
        words.emplace_back(option);
      } else if (option[end] == '=') {
        words.push_back(std::string(option.substr(0, end + 1)) +
                        without_quotes(option.substr(end + 1)));
      } else {
        words.emplace_back(option.substr(0, end));
        words.push_back(without_quotes(trim(option.substr(end))));
      }
    }
  }
  return words;
}

std::string clusters_in(const Strings& words) {
  std::string clusters;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& word = words[i];
    if (contains({"-M", "--cluster", "--clusters"}, word)) {
      if (i + 1 < words.size()) clusters = words[i + 1];
    } else if (word.starts_with("-M")) {
      clusters = word.substr(2);
    } else if (word.starts_with("--clusters=") || word.starts_with("--cluster=")) {
      clusters = word.substr(word.find('=') + 1);
    }
  }
  return clusters;
}

std::string array_indices(const std::vector<std::size_t>& numbers) {
  Strings ranges;
  for (std::size_t first = 0; first < numbers.size();) {
    auto last = first;
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(std::to_string(numbers[first]) +
                     (last == first ? "" : "-" + std::to_string(numbers[last])));
    first = last + 1;
  }
  return join(ranges, ",");
}

}  // namespace grader::course
