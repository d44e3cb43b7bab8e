#include "course/similarity/starter.hpp"

#include "base/encoding.hpp"
#include "engine/language/source.hpp"
#include "submission/source_folder.hpp"

namespace grader::course {

std::vector<ShownFile> read_starter(const fs::path& path) {
  std::vector<ShownFile> files;
  const auto add = [&](const fs::path& file) {
    const auto bytes = read_user_file(file, "starter file", engine::Source::kMaxTotalSize);
    if (auto text = decode_text(bytes.view())) files.push_back({file.filename(), std::move(*text)});
  };
  if (is_folder(path)) {
    for (const auto& name : submission::files_below(path)) add(path / name);
  } else if (!path.empty()) {
    add(path);
  }
  return files;
}

}  // namespace grader::course
