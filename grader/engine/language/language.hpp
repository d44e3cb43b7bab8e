// Languages, as config/languages.yaml describes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/pattern.hpp"
#include "base/verdict.hpp"
#include "engine/limits.hpp"

namespace grader::engine {

// How a language's files relate: which belong to a program, and which one starts it.
enum class Layout { Plain, C, Java, Python };

struct FlagChange {
  Strings add{}, remove{};
};

struct Language {
  struct Retry {
    Pattern when;  // in the compiler's message
    FlagChange change;
  };
  struct Standard {
    std::string name, flag;
  };
  struct Sanitizers {
    FlagChange flags;
    Strings environment;
    Strings second_try{};  // slower checks, added if the others find nothing
  };
  struct Locator {
    Strings arguments;
    Pattern pattern;    // its first group is the real executable, or its installation
    fs::path folder{};  // where to ask; by default the working folder
  };
  struct Hint {
    std::optional<Pattern> source, errors;
    Strings verdicts;  // empty for any failure
    std::string text;
    bool needs_streams = false;  // it is wrong for a problem that uses named files
  };

  std::string name;
  Strings extensions, headers;
  Layout layout = Layout::Plain;
  std::string package;
  Strings compile, run, environment, readable;
  std::vector<Retry> retries;
  std::vector<Standard> newer_standards;  // for a source that does not compile; the oldest first
  std::optional<Locator> locator;
  std::optional<Sanitizers> sanitizers;
  bool fork_server = false;  // whether C code can be linked into its programs
  Allowance allowance;
  std::vector<Pattern> crashes;  // the last group of each describes the crash
  bool crashes_by_signal = false;
  std::optional<Pattern> out_of_memory;  // in a crash's description
  Strings routine_calls;                 // denied calls that the runtime makes by itself
  Permits permits;
  Limits compile_limits{.cpu = std::chrono::seconds(20),
                        .memory = gibibytes(2),
                        .output = mebibytes(16),
                        .scratch = mebibytes(512)};
  // A folder in which the compiler keeps what it has built. Each compilation starts with what
  // compiling `hello` left there.
  std::string compiler_cache;
  std::optional<Pattern> main;  // for the plain layout: what a source that starts a program holds
  std::vector<Hint> hints;
  std::string hello;
  std::string file_extension;  // what the compiler expects its sources to end in

  bool is_chosen = false;         // the user named it, so no problem changes it or its standard
  bool forks = false;             // its programs may start processes
  std::vector<Language> helpers;  // for scripts: the languages whose tools they may call

  bool is_source(const fs::path& file) const;
  bool is_header(const fs::path& file) const;
};

class Languages {
 public:
  // Later files add to earlier ones, or change their keys. Throws InputError.
  explicit Languages(const std::vector<fs::path>& files);

  const std::vector<Language>& all() const { return languages_; }
  const Language& named(const std::string& name) const;  // throws InputError
  // For a language that the user names, as by --language. That chooses its standard too, so this
  // is `named` without newer standards.
  const Language& chosen(const std::string& name) const;
  // For a problem's own program that is a file called `run`, or has a script `build` to make one.
  const Language& scripts() const { return scripts_; }
  // By extension: in its own letter case first (.C is C++), then in any. Null if there is none.
  const Language* of_file(const fs::path& file) const;

  // A version manager's shim runs unconfined, and obeys files such as .python-version in its
  // working folder and above it. After this it runs where no untrusted file can reach it.
  void ignore_local_versions();

 private:
  std::vector<Language> languages_;
  std::vector<Language> chosen_;  // their copies
  Language scripts_;
};

}  // namespace grader::engine
