#include "course/import/gradescope_export.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/yaml.hpp"
#include "course/import/timestamps.hpp"

namespace grader::course {
namespace {

// The file also holds the autograder's output for every attempt, which is far more than Yaml takes
// and need not be text. Those lines are left empty, so that the others keep their numbers.
std::string without_autograder_output(std::string_view bytes) {
  std::string kept;
  auto skipped_indent = std::string_view::npos;
  for (const auto line : split_lines(bytes)) {
    const auto text = trim(line);
    const auto indent = line.find_first_not_of(' ');
    if (indent <= skipped_indent && (text.starts_with(':') || text.starts_with("submission_"))) {
      const bool is_output = text.starts_with(":results:") || text.starts_with(":history:");
      skipped_indent = is_output ? indent : std::string_view::npos;
    }
    if (skipped_indent == std::string_view::npos && text != "...") kept += line;
    kept += '\n';
  }
  return kept;
}

}  // namespace

bool is_gradescope_folder(std::string_view name) {
  constexpr std::string_view kStart = "submission_";
  return name.starts_with(kStart) && is_number(name.substr(kStart.size()));
}

std::map<std::string, std::vector<CourseName>> read_gradescope_metadata(const Item& metadata) {
  const auto bytes = metadata.refusal.empty() ? read_own_file(metadata.file) : std::nullopt;
  if (!bytes) {
    throw InputError(printable(metadata.name) + " cannot be read; export the submissions again");
  }
  const auto root = Yaml::parse(without_autograder_output(bytes->view()), printable(metadata.name));
  std::map<std::string, std::vector<CourseName>> folders;
  for (const auto& submission : root.entries()) {
    const auto submitters = submission.find(":submitters");
    if (!submitters) continue;
    // Of two made in the same second, the one with the higher number is the later.
    const auto version =
        fmt::format("{} {:>32}", sortable_time(submission.text_or(":created_at", "")).value_or(""),
                    submission.key());
    for (const auto& person : submitters->items()) {
      const auto field = [&](const char* key) {
        return decode_file_name(trim(person.text_or(key, "")));
      };
      CourseName read{.name = field(":name"), .id = field(":sid"), .version = version};
      read.key = lower(field(":email"));
      if (read.id.empty()) read.id = read.key;
      if (read.id.empty()) read.key = read.name + " (" + submission.key() + ")";
      folders[submission.key()].push_back(std::move(read));
    }
  }
  return folders;
}

}  // namespace grader::course
