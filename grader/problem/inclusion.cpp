#include "problem/inclusion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/warning.hpp"
#include "problem/tools.hpp"
#include "submission/layout.hpp"

namespace grader::problem {
namespace {

bool starts_processes(const engine::SourceFile& file) {
  static const Pattern call(
      "\\b(v?fork|popen|posix_spawnp?|ProcessBuilder|Command::new) "
      "*\\(|\\b(subprocess|multiprocessing)\\b");
  return file.kind != engine::FileKind::Data && call.find(file.text);
}

// The one among the problem's `languages` that takes such a source: cpp20 for cpp. Null if none
// does.
const engine::Language* allowed_like(const ProblemSpec& problem, const engine::Language& language,
                                     const engine::Languages& languages) {
  const engine::Language* found = nullptr;
  for (const auto& name : problem.coursework.languages) {
    try {
      const engine::Language& allowed = languages.named(name);
      if (allowed.file_extension == language.file_extension &&
          (found == nullptr || name == language.name))
        found = &allowed;
    } catch (const InputError& error) {
      throw InputError(problem.location.string() + ": languages: " + error.what());
    }
  }
  return found;
}

void apply_coursework(const ProblemSpec& problem, const engine::Languages& languages,
                      engine::Source& source) {
  const auto* allowed = allowed_like(problem, *source.language, languages);
  if (allowed != nullptr && !source.language->is_chosen) source.language = allowed;
  const auto& work = problem.coursework;
  // Where several languages are taken, the flags are those of C and C++.
  if (source.language->layout != engine::Layout::C && work.languages.size() != 1) return;
  auto& flags = source.flags.add;
  if (std::search(flags.begin(), flags.end(), work.flags.begin(), work.flags.end()) == flags.end())
    flags.insert(flags.end(), work.flags.begin(), work.flags.end());
}

std::vector<engine::SourceFile> files_for(const ProblemSpec& problem,
                                          const engine::Language& language) {
  std::vector<engine::SourceFile> own, fallback;
  for (const auto& [name, text, meant_for, origin] : problem.included) {
    const bool compiled = language.is_source(name) || name.ends_with(language.file_extension);
    const bool fits = meant_for.empty() ? compiled || language.is_header(name)
                                        : meant_for == language.file_extension;
    if (!fits && meant_for != IncludedFile::kFallback) continue;
    const auto kind = compiled                   ? engine::FileKind::Source
                      : language.is_header(name) ? engine::FileKind::Header
                                                 : engine::FileKind::Data;
    (fits ? own : fallback).push_back({name, name, text, compiled, true, kind});
  }
  return own.empty() ? fallback : own;
}

}  // namespace

std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants) {
  std::string result;
  for (auto open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    auto end = open + 2;
    while (end < text.size() && (is_word_character(text[end]) || text[end] == '.')) ++end;
    const auto found = text.substr(end).starts_with("}}")
                           ? constants.find(std::string(text.substr(open + 2, end - open - 2)))
                           : constants.end();
    const bool known = found != constants.end();
    result.append(text.substr(0, known ? open : open + 1)).append(known ? found->second : "");
    text.remove_prefix(known ? end + 2 : open + 1);
  }
  return result.append(text);
}

std::string refusal_of_language(const ProblemSpec& problem, const engine::Language& language,
                                const engine::Languages& languages) {
  const auto& allowed = problem.coursework.languages;
  if (!allowed.empty() && allowed_like(problem, language, languages) == nullptr)
    return fmt::format("this problem takes only {}, and not {}", join(allowed, " or "),
                       language.name);
  const auto driver_for = [&](const engine::Language& some) {
    const auto files = files_for(problem, some);
    const auto* driver = submission::driver_among(files, some, problem.submission_name);
    return driver != nullptr ? driver->name : "";
  };
  // A setter who made a folder for the language chose what it gets, which may be a library.
  const auto is_meant_for_it = [&](const IncludedFile& file) {
    return file.language == language.file_extension;
  };
  if (std::ranges::any_of(problem.included, is_meant_for_it) || !driver_for(language).empty())
    return {};
  for (const auto& other : languages.all()) {
    if (const auto driver = driver_for(other); !driver.empty()) {
      return printable(fmt::format(
          "this problem tests a program through its own {}, and has no such file for {}", driver,
          language.name));
    }
  }
  return {};
}

std::string refusal_of_source(const ProblemSpec& problem, const engine::Source& source,
                              const engine::Languages& languages) {
  if (source.is_complete) return {};
  if (auto why = refusal_of_language(problem, *source.language, languages); !why.empty())
    return why;
  if (!problem.code_limit) return {};
  Bytes size;
  for (const auto& file : source.files) {
    if (!file.is_shared()) size.count += file.text.size();
  }
  for (const auto& extra : source.extras) {
    const auto opens_it = [&,
                           name = fs::path(extra.name).filename()](const engine::SourceFile& file) {
      return contains(file.text, name.native());
    };
    if (extra.kind == engine::FileKind::Data &&
        std::any_of(source.files.begin(), source.files.end(), opens_it))
      size.count += extra.text.size();
  }
  if (size <= *problem.code_limit) return {};
  return fmt::format("the source is {}, over this problem's limit of {}", to_string(size),
                     to_string(*problem.code_limit));
}

std::vector<fs::path> hidden_files(const ProblemSpec& problem) {
  auto paths = problem.root.empty() ? std::vector<fs::path>() : list_folder(problem.root);
  std::erase_if(paths, [](const fs::path& path) { return !is_folder(path); });
  // A reference of several files is hidden, or judged, as a whole.
  const bool is_one_of_several = problem.has_unit_tests() && is_file(problem.reference);
  paths.insert(paths.end(),
               {is_one_of_several ? problem.reference.parent_path() : problem.reference,
                problem.checker, problem.interactor});
  paths.insert(paths.end(), problem.validators.begin(), problem.validators.end());
  for (const auto& test : problem.tests) paths.insert(paths.end(), {test.input, test.answer});
  return paths;
}

engine::Source with_format_language(const engine::Job& job, const ProblemSpec& problem,
                                    engine::Source source) {
  apply_coursework(problem, job.languages(), source);
  const engine::Language& language = *source.language;
  if (language.is_chosen) return source;
  // A language whose configuration fixes its standard has no newer ones.
  if (const auto standard = problem.standards.find(language.file_extension);
      standard != problem.standards.end() && !language.newer_standards.empty())
    source.standard = standard->second;
  if (!problem.assumes_pypy || language.name != "python") return source;
  try {
    const engine::Language& pypy = job.languages().named("pypy");
    job.compiler().toolchain(pypy);
    source.language = &pypy;
  } catch (const engine::MissingTool&) {
    if (!problem.time_limit_rule)
      warn(fmt::format(
               "the time limit of {} assumes PyPy, but Python runs here under the slower CPython",
               problem.name),
           "install pypy3");
  }
  return source;
}

engine::Source with_included_files(const engine::Job& job, const ProblemSpec& problem,
                                   engine::Source source) {
  if (std::exchange(source.is_complete, true)) return source;
  source = with_format_language(job, problem, std::move(source));
  if (auto added = files_for(problem, *source.language); !added.empty()) {
    source.may_fork = std::ranges::any_of(added, starts_processes);
    submission::overlay(source, std::move(added), problem.submission_name);
  }
  if (!problem.constants.empty()) {
    // In a contestant's C++, {{n}} is a list in a list.
    const bool is_jurys = !problem.solutions.empty() &&
                          is_within(real_path(source.path), real_path(problem.solutions));
    for (auto* some : {&source.files, &source.extras}) {
      for (auto& file : *some) {
        if (is_jurys || file.is_included) file.text = with_constants(file.text, problem.constants);
      }
    }
  }
  return source;
}

engine::Source load_reference(const engine::Job& job, const ProblemSpec& problem) {
  return with_included_files(job, problem, load_tool(job, problem, problem.reference));
}

}  // namespace grader::problem
