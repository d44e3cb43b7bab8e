#include "problem/formats/kattis/programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/warning.hpp"
#include "problem/inclusion.hpp"
#include "problem/scripts.hpp"
#include "submission/decoding.hpp"

namespace grader::problem::kattis {
namespace {

bool is_header_file(const fs::path& file) {
  return contains({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc"}, file.extension().native());
}

bool is_note(const fs::path& file) {
  return contains({".md", ".txt", ".yaml", ".template"}, lower(file.extension().native())) ||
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
  // A legacy validator is ignored only if a problem.yaml exists and does not ask for it.
  if (legacy && !metadata.asks_for_validator && is_file(files.root() / "problem.yaml")) {
    if (folder == single) {
      files.fail(
          folder,
          "problem.yaml does not ask for this validator; to use it, write `validation: custom` "
          "or `problem_format_version: 2025-09` there, and otherwise remove it");
    }
    files.warn(folder, "this is not used, since problem.yaml lacks `validation: custom`");
    return;
  }
  auto program = with_constants_replaced(files, folder, problem.constants);
  auto found = programs_in(program);
  const auto named = std::ranges::find(found, metadata.validator_name,
                                       [](const fs::path& each) { return each.stem().native(); });
  if (named != found.end() && folder == plural) found = {fs::path(*named)};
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
      return is_note(file) && file.extension() != ".md" && file.extension() != ".template" &&
             file.has_extension();
    });
    if (found.size() == 1 && (is_folder(found.front()) || !has_data)) program = found.front();
  }
  (metadata.is_interactive ? problem.interactor : problem.checker) = program;
}

void read_input_validators(PackageFiles& files, ProblemSpec& problem) {
  for (const char* name : {"input_validators", "input_format_validators"}) {
    const auto folder = files.root() / name;
    try {
      files.require_inside(name);
    } catch (const InputError& error) {  // no verdict depends on them
      warn(fmt::format("{} (so {}/ checks no input)", error.what(), name));
      continue;
    }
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
      } else {
        problem.validators.push_back(program);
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
           language->second, file});
    }
  }
}

// The one most likely to be fast, and to compile here.
fs::path best_submission(const fs::path& folder) {
  fs::path best;
  std::pair rank(true, kUnknownLanguage);
  for (const auto& program : programs_in(folder)) {
    for (const auto& file : files_within(program)) {
      const std::pair own(is_folder(program), preference_of(file));
      if (own.second != kUnknownLanguage && own < rank)
        std::tie(rank, best) = std::tie(own, program);
    }
  }
  return best;
}

}  // namespace

fs::path custom_grader(const PackageFiles& files) {
  const auto folder = files.root() / "graders";
  const auto found = has_scripts(folder) ? std::vector{folder} : programs_in(folder);
  if (found.size() != 1)
    files.fail(folder,
               "`grading: custom` needs one program here; add it, or use `grading: default`");
  return found.front();
}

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
