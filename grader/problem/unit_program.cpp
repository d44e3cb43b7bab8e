#include "problem/unit_program.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "engine/language/source_scan.hpp"
#include "problem/inclusion.hpp"
#include "problem/unit_mains.hpp"
#include "submission/layout.hpp"

namespace grader::problem {
namespace {

struct FrameworkParts {
  const char* package;
  const char* installed;  // its header
  std::string_view defines, main;
  Strings libraries{};
  // What tests may include in its place, and the text that then has to follow it.
  const char* usual = installed;
  std::string_view adapter{};
};

// The versions to try. Without their signal handlers, a crash is the same RE as in any other
// program.
std::vector<FrameworkParts> versions_of(Framework framework) {
  if (framework == Framework::GoogleTest)
    return {{"libgtest-dev", "gtest/gtest.h", "", kGoogleTestMain, {"-lgtest", "-pthread"}}};
  if (framework == Framework::Catch2) {
    return {{"catch2", "catch2/catch.hpp",
             "#define CATCH_CONFIG_RUNNER\n#define CATCH_CONFIG_NO_POSIX_SIGNALS\n", kCatchMain},
            {"catch2",
             "catch2/catch_all.hpp",
             "",
             kCatchMain,
             {"-lCatch2"},
             "catch2/catch.hpp",
             "using Catch::Approx;\n"}};
  }
  return {{"doctest-dev", "doctest/doctest.h",
           "#define DOCTEST_CONFIG_IMPLEMENT\n#define DOCTEST_CONFIG_NO_POSIX_SIGNALS\n",
           kDoctestMain}};
}

bool is_frameworks_header(const fs::path& name, const FrameworkParts& parts) {
  return name.filename() == fs::path(parts.usual).filename();
}

// The cache keeps it, so it is compiled once for all students and all runs.
engine::Build build_main(engine::Job& job, const engine::Source& source, const UnitFile& unit,
                         const FrameworkParts& parts) {
  engine::Language patient = *source.language;
  patient.compile_limits.cpu = std::chrono::minutes(3);
  const auto copy = std::ranges::find_if(unit.files, [&](const engine::SourceFile& file) {
    return is_frameworks_header(file.name, parts);
  });
  const bool has_copy = copy != unit.files.end();
  auto main = engine::source_from_text(
      patient, fmt::format("{}#include \"{}\"\n{}{}", parts.defines,
                           has_copy ? "framework.h" : parts.installed, kUnitPrelude, parts.main));
  if (has_copy) main.files.push_back({"framework.h", copy->name, copy->text});
  main.flags = {{"-c", "-w"}, {"-O2"}};
  auto outcome = std::move(job.build_all({{&main}}).front());
  if (outcome.host_error) throw HostError(*outcome.host_error);
  return std::move(outcome.build);
}

// The first version that this host has, and the object file of its `main`.
std::pair<FrameworkParts, fs::path> find_framework(engine::Job& job, const engine::Source& source,
                                                   const UnitFile& unit, Framework framework) {
  const auto versions = versions_of(framework);
  std::string message;
  for (const auto& parts : versions) {
    const auto build = build_main(job, source, unit, parts);
    if (build.program) return {parts, build.program->folder() / "program"};
    if (message.empty()) message = build.message;
  }
  throw HostError("the unit tests' framework does not compile",
                  fmt::format("install {}. The compiler says: {}", versions.front().package,
                              cut(message, 600)));
}

// The tests may ask for a `main` of the framework's own, and for a copy of it that is not there.
std::vector<engine::SourceFile> prepared_files(const UnitFile& unit, const FrameworkParts& parts) {
  auto files = unit.files;
  for (const char* macro : {"CATCH_CONFIG_MAIN", "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"})
    files.front().text = replace_all(files.front().text, macro, "GRADER_HAS_THE_MAIN");
  for (std::size_t i = 0; i < unit.files.size(); ++i) {
    if (!parts.adapter.empty()) {
      for (const auto& form :
           {fmt::format("<{}>", parts.usual), fmt::format("\"{}\"", parts.usual)})
        files[i].text = replace_all(files[i].text, form, "\"catch.hpp\"");
    }
    const auto file = files[i];
    for (const auto& include : engine::includes_in(file.text)) {
      const std::string name =
          (fs::path(file.name).parent_path() / include.name).lexically_normal();
      if (!include.quoted || include.name == parts.installed || name.starts_with("..") ||
          !is_frameworks_header(name, parts) ||
          std::ranges::count(files, name, &engine::SourceFile::name) > 0)
        continue;
      files.push_back({name, name, fmt::format("#include <{}>\n{}", parts.installed, parts.adapter),
                       false, true, engine::FileKind::Header});
    }
  }
  return files;
}

}  // namespace

engine::Source source_for(engine::Job& job, const ProblemSpec& problem, engine::Source source,
                          const TestSetup& setup) {
  source = with_included_files(job, problem, std::move(source));
  if (!setup.unit) return source;

  const UnitFile& unit = problem.coursework.unit_files[setup.unit->file];
  const auto [parts, object] = find_framework(job, source, unit, problem.coursework.framework);
  const auto& tests = unit.files.front().text;
  source.may_fork = contains(tests, "_DEATH") || contains(tests, "_EXIT");
  submission::overlay(source, prepared_files(unit, parts), "");
  source.files_in_place.push_back({object, "", ""});
  source.compiles_separately = true;

  // Optimising a framework's macros would take most of the time that a compilation may.
  auto& flags = source.flags;
  flags.remove.emplace_back("-O2");
  if (!parts.libraries.empty()) flags.remove.emplace_back("-static");
  flags.add.insert(flags.add.end(), {fmt::format("-Dmain={}", kUnusedMain), "-x", "none", object});
  if (contains(tests, "gmock")) flags.add.emplace_back("-lgmock");
  flags.add.insert(flags.add.end(), parts.libraries.begin(), parts.libraries.end());
  return source;
}

std::vector<engine::Source> sources_for(engine::Job& job, const ProblemSpec& problem,
                                        const engine::Source& source) {
  std::vector<engine::Source> sources;
  for (std::size_t file = 0; file < problem.coursework.unit_files.size(); ++file)
    sources.push_back(source_for(job, problem, source, {.unit = UnitCase{file}}));
  if (sources.empty()) sources.push_back(with_included_files(job, problem, source));
  return sources;
}

}  // namespace grader::problem
