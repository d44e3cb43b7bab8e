#include "problem/scripts.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "problem/formats/package_files.hpp"
#include "submission/decoding.hpp"

namespace grader::problem {

bool has_scripts(const fs::path& program) {
  return is_file(program / "build") || is_file(program / "run");
}

engine::Source load_scripts(const fs::path& program, const engine::Languages& languages) {
  using engine::Source;
  Source source{.path = program, .language = &languages.scripts(), .is_complete = true};
  Bytes total;
  for (const auto& file : files_within(program)) {
    const auto bytes = read_user_file(file, "file", Source::kMaxTotalSize);
    total.count += bytes.view().size();
    if (total > Source::kMaxTotalSize || source.files.size() == Source::kMaxFiles) {
      throw InputError(
          fmt::format("{}: the program is over the limit of {} files or {}", program.string(),
                      Source::kMaxFiles, to_string(Source::kMaxTotalSize)),
          "leave out what it does not need");
    }
    const std::string name = file == program ? "run" : file.lexically_relative(program);
    // A script saved with CRLF would not start.
    source.files.push_back(
        {name, name, submission::text_or_bytes(bytes.view()).value_or(std::string(bytes.view()))});
  }
  // The sandbox denies chmod, and whatever a build leaves is made executable anyway.
  source.extras.push_back({".tools/chmod", "", "#!/bin/sh\n"});
  return source;
}

}  // namespace grader::problem
