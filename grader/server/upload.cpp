#include "server/upload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/archive/unpack.hpp"
#include "course/grading.hpp"
#include "course/import/course_names.hpp"
#include "course/import/server_export.hpp"
#include "submission/file_names.hpp"

namespace grader::server {
namespace {

// Whatever `grade` would unpack.
bool is_archive_name(const std::string& name) {
  return looks_like_archive(course::without_canvas_repeat(name));
}

bool is_left_by_tool(const std::string& name) {
  const auto parts = split_at(name, '/');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (is_junk(parts[i], i + 1 < parts.size())) return true;
  }
  return name.empty() || is_build_product(parts.back());
}

class Collector {
 public:
  void add(const std::string& name, std::string_view bytes) {
    if (is_left_by_tool(name) || is_archive_name(name)) return;
    size_ = size_ + Bytes{bytes.size()};
    if (size_ > kLargestUpload || files_.size() == kMostUploadedFiles) {
      throw InputError(fmt::format("there are more than {} files or {}", kMostUploadedFiles,
                                   to_string(kLargestUpload)),
                       "send only the source files");
    }
    const auto clashes = [&](const Files::value_type& other) {
      return (name + "/").starts_with(other.first + "/") || other.first.starts_with(name + "/");
    };
    if (std::ranges::any_of(files_, clashes))
      throw InputError("two files are called " + quote(name), "send only one of them");
    files_.emplace(name, bytes);
  }

  void add_archive(const std::string& name, const std::string& bytes, const std::string& encoding,
                   const fs::path& work) {
    const TempFolder folder(work);
    const auto archive = folder.path() / ("upload" + submission::split_extension(name).extension);
    write_file(archive, bytes);
    for (const auto& entry :
         unpack(archive, name, folder.path() / "files", budget_, Placing::Flat, encoding).entries) {
      const auto inner = plain_upload_name(entry.name, encoding);
      if (entry.is_folder || is_left_by_tool(inner)) continue;
      const auto contents = read_own_file(entry.file);
      if (!contents) throw InputError(fmt::format("{} in {}: {}", inner, name, entry.refusal));
      add(inner, contents->view());
    }
  }

  Files take() { return std::move(files_); }

 private:
  Files files_;
  Bytes size_;
  UnpackBudget budget_{mebibytes(32), mebibytes(64), 5000};  // junk counts too
};

}  // namespace

std::string plain_upload_name(std::string_view name, const std::string& encoding) {
  constexpr std::size_t kLongestPart = 200, kLongestName = 600, kDeepest = 20;
  auto parts = split_at(replace_all(decode_file_name(name, encoding), "\\", "/"), '/');
  std::erase_if(parts, [](const std::string& part) {
    return contains({"", ".", ".."}, part) || (part.size() == 2 && part[1] == ':');
  });
  for (auto& part : parts) part = replace_all(printable(part), "\\", "_");
  auto plain = join(parts, "/");
  if (plain.size() > kLongestName || parts.size() > kDeepest ||
      std::ranges::any_of(parts,
                          [](const std::string& part) { return part.size() > kLongestPart; }))
    throw InputError("the name " + quote(plain) + " is too long", "rename the file");
  return plain;
}

Files uploaded_files(const std::vector<FormPart>& form, const std::string& encoding,
                     const fs::path& work) {
  Collector collector;
  for (const auto& [field, bytes, filename] : form) {
    if (field != "file") continue;
    const auto name = plain_upload_name(filename.value_or(""), encoding);
    if (name.empty() && !bytes.empty())
      throw InputError("a file has no name", "send it with one, such as main.cpp");
    if (is_archive_name(name)) {
      collector.add_archive(name, bytes, encoding, work);
    } else {
      collector.add(name, bytes);
    }
  }
  return collector.take();
}

StagedProgram::StagedProgram(const Files& files, const ServedAssignment& assignment,
                             std::size_t problem, const engine::Languages& languages,
                             const fs::path& work)
    : folder_(work) {
  const auto own = folder_.path() / "files";
  const auto staging = folder_.path() / "work";
  make_folders(own);
  for (const auto& [name, bytes] : files) write_file(own / name, bytes);
  const auto items = course::list_submissions(own, languages, {}, staging, intake_.warnings);
  intake_.submissions.push_back(
      course::take_attempt(items, problem, languages, assignment.intake, staging, intake_.skipped));
  intake_.submissions.front().problem = 0;
  course::fit_to_problems(intake_, {assignment.problems[problem]->spec}, languages);
}

}  // namespace grader::server
