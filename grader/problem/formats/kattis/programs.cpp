#include "problem/formats/kattis/programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "problem/formats/kattis/scripts.hpp"
#include "problem/inclusion.hpp"
#include "submission/decoding.hpp"

namespace grader::problem::kattis {
namespace {

bool is_header_file(const fs::path& file) {
  return contains({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc"}, file.extension().native());
}

bool is_note(const fs::path& file) {
  return contains({".md", ".txt", ".yaml"}, lower(file.extension().native())) ||
         contains({"readme", "license", "makefile"}, lower(file.stem().native()));
}

std::vector<fs::path> programs_in(const fs::path& folder) {
  auto entries = entries_of(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    const auto inner = files_within(entry);
    return std::all_of(inner.begin(), inner.end(),
                       [](const fs::path& file) { return is_header_file(file) || is_note(file); });
  });
  return entries;
}

// The folder itself, or a copy if any of its files holds a constant.
fs::path with_constants_replaced(PackageFiles& files, const fs::path& folder,
                                 const Constants& constants) {
  if (constants.empty()) return folder;
  const auto inner = files_within(folder);
  std::map<fs::path, std::string> changed;
  for (const auto& file : inner) {
    if (fs::file_size(file) > engine::Source::kMaxFileSize.count) continue;
    const auto text =
        decode_text(read_user_file(file, "source file", engine::Source::kMaxFileSize).view());
    if (!text) continue;
    if (auto replaced = with_constants(*text, constants); replaced != *text)
      changed[file] = std::move(replaced);
  }
  if (changed.empty()) return folder;
  auto copy = files.scratch("constants" / folder.filename());
  for (const auto& file : inner) {
    const auto place = copy / file.lexically_relative(folder);
    make_folders(place.parent_path());
    if (changed.contains(file)) {
      write_file(place, changed[file]);
    } else {
      fs::create_symlink(file, place);
    }
  }
  return copy;
}

constexpr const char* kScriptRemedy =
    "its build or run script is not supported, as it does more than compile or start its "
    "sources; remove the script if the sources are enough";

void read_output_validator(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem) {
  const bool legacy = problem.package->is_legacy;
  const auto single = files.root() / "output_validator";
  const auto plural = files.root() / "output_validators";
  const auto& usual = legacy ? plural : single;
  const auto& folder = !programs_in(usual).empty() ? usual : legacy ? single : plural;
  if (programs_in(folder).empty()) {
    if (!metadata.asks_for_validator) return;
    files.fail(
        usual,
        "problem.yaml asks for a validator of the package's own, but there is none here; add it");
  }
  if (legacy && !metadata.asks_for_validator) {
    // A legacy validator is ignored only if a problem.yaml exists and does not ask for it.
    if (folder == single || !is_file(files.root() / "problem.yaml")) {
      files.fail(folder,
                 "no problem.yaml asks for this validator; to use it, write `validation: custom` "
                 "or `problem_format_version: 2025-09` there, and otherwise remove it");
    }
    files.warn(folder, "this is not used, since problem.yaml lacks `validation: custom`");
    return;
  }
  auto program = with_constants_replaced(files, folder, problem.constants);
  const auto found = programs_in(program);
  if (!has_scripts(program)) {
    if (found.size() > 1 && folder == plural) {
      files.fail(
          folder,
          fmt::format("several output validators ({}, {}) are not supported; keep one, "
                      "or put the files of one program in a folder",
                      quote(found[0].filename().native()), quote(found[1].filename().native())));
    }
    // A lone source gets no data from beside it, but a folder does.
    const auto beside = entries_of(program);
    const bool has_data = std::any_of(beside.begin(), beside.end(), [](const fs::path& file) {
      return is_note(file) && file.extension() != ".md" && file.has_extension();
    });
    if (found.size() == 1 && (is_folder(found.front()) || !has_data)) program = found.front();
  }
  const auto usable = without_scripts(files, program, "output");
  if (!usable)
    files.fail(program.filename() == folder.filename() ? folder : folder / program.filename(),
               kScriptRemedy);
  (metadata.is_interactive ? problem.interactor : problem.checker) = *usable;
}

void read_input_validators(PackageFiles& files, ProblemSpec& problem) {
  for (const char* name : {"input_validators", "input_format_validators"}) {
    const auto folder = files.root() / name;
    for (const auto& program :
         programs_in(with_constants_replaced(files, folder, problem.constants))) {
      const auto inner = files_within(program);
      const auto foreign = std::find_if(inner.begin(), inner.end(), [](const fs::path& file) {
        return contains({".ctd", ".viva"}, file.extension().native());
      });
      if (foreign != inner.end()) {
        files.warn(
            folder / program.filename(),
            foreign->extension().string() + " validators are not supported, so it checks no input");
      } else if (const auto usable = without_scripts(files, program, name)) {
        problem.validators.push_back(*usable);
      } else {
        files.warn(folder / program.filename(),
                   std::string("it checks no input: ") + kScriptRemedy);
      }
    }
  }
}

void read_included_files(const PackageFiles& files, ProblemSpec& problem) {
  static const std::map<std::string, std::string> extensions = {
      {"c", ".c"},           {"cpp", ".cpp"},   {"java", ".java"},
      {"python3", ".py"},    {"kotlin", ".kt"}, {"rust", ".rs"},
      {"go", ".go"},         {"csharp", ".cs"}, {"haskell", ".hs"},
      {"javascript", ".js"}, {"ruby", ".rb"},   {"default", IncludedFile::kFallback}};
  Bytes total;
  for (const auto& folder : entries_of(files.root() / "include")) {
    const auto language = extensions.find(folder.filename());
    if (language == extensions.end() || !is_folder(folder)) {
      files.warn(folder,
                 "this is included in no submission: it is not the folder of a supported language");
      continue;
    }
    for (const auto& file : files_within(folder)) {
      const auto bytes = read_user_file(file, "included file", engine::Source::kMaxFileSize);
      total.count += bytes.view().size();
      if (total > engine::Source::kMaxTotalSize) {
        files.fail(folder, "the included files are over the limit of " +
                               to_string(engine::Source::kMaxTotalSize));
      }
      problem.included.push_back(
          {file.lexically_relative(folder),
           submission::text_or_bytes(bytes.view()).value_or(std::string(bytes.view())),
           language->second});
    }
  }
}

// The one most likely to be fast, and to compile here.
fs::path best_submission(const fs::path& folder) {
  const auto programs = programs_in(folder);
  for (const bool folders : {false, true}) {
    for (const char* extension : {".cpp", ".cc", ".cxx", ".c", ".java", ".py", ".py3"}) {
      for (const auto& program : programs) {
        if (is_folder(program) != folders) continue;
        for (const auto& file : files_within(program)) {
          if (file.extension() == extension) return program;
        }
      }
    }
  }
  return {};
}

}  // namespace

void read_programs(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem) {
  if (const auto folder = files.root() / "static_validator"; !entries_of(folder).empty()) {
    files.fail(folder,
               "static validators are not supported; remove it to judge by the tests alone");
  }
  read_output_validator(files, metadata, problem);
  read_input_validators(files, problem);
  read_included_files(files, problem);
  if (const auto folder = files.root() / "submissions"; is_folder(folder)) {
    problem.solutions = folder;
    problem.reference = best_submission(folder / "accepted");
  }
}

}  // namespace grader::problem::kattis
