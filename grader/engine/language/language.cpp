#include "engine/language/language.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/yaml.hpp"

namespace grader::engine {
namespace {

Pattern read_pattern(const Yaml& node) {
  return node.as([](const std::string& text) { return Pattern(text); });
}

std::optional<Pattern> optional_pattern(const std::optional<Yaml>& node) {
  return node ? std::optional(read_pattern(*node)) : std::nullopt;
}

Strings optional_texts(const std::optional<Yaml>& node) { return node ? node->texts() : Strings(); }

// A list of arguments, or one line that is split at spaces. No shell ever sees it.
Strings read_command(const Yaml& node) {
  Strings words = node.texts();
  if (words.size() == 1) words = split_words(words.front());
  const Strings known = {"{sources}", "{main}", "{entry}", "{folder}", "{heap}", "{stack}"};
  for (auto word : words) {
    for (const auto& name : known) word = replace_all(word, name, "");
    if (!contains(word, "{")) continue;
    if (const auto unknown = Pattern("(^|[^$])(\\{[a-z_]+\\})").find(word)) {
      node.fail(fmt::format("unknown placeholder {} (there are {}){}", unknown->back(),
                            join(known, ", "), suggestion(unknown->back(), known)));
    }
  }
  return words;
}

Strings read_extensions(const Yaml& node) {
  Strings extensions = node.texts();
  for (auto& extension : extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
  return extensions;
}

Layout read_layout(const Yaml& node) {
  const Strings names = {"plain", "c", "java", "python"};  // in Layout's order
  const auto found = std::find(names.begin(), names.end(), node.text());
  if (found == names.end()) {
    node.fail(
        fmt::format("unknown layout {}; use one of {}", quote(node.text()), join(names, ", ")));
  }
  return static_cast<Layout>(found - names.begin());
}

template <typename Extra>
void read_allowance(const Yaml& node, double& factor, Extra& extra,
                    std::optional<Extra> (*parse)(std::string_view)) {
  node.allow_keys({"factor", "extra"});
  factor = node.find("factor") ? node.at("factor").number() : 1;
  if (factor < 0.01 || factor > 100) node.at("factor").fail("a factor must be from 0.01 to 100");
  const auto parsed = parse(node.text_or("extra", "0"));
  if (!parsed) node.at("extra").fail("\"extra\" must be a quantity such as 2s or 32MiB");
  extra = *parsed;
}

Language::Hint read_hint(const Yaml& node) {
  node.allow_keys({"source", "errors", "verdicts", "hint", "needs_streams"});
  return {optional_pattern(node.find("source")), optional_pattern(node.find("errors")),
          optional_texts(node.find("verdicts")), node.at("hint").text(),
          node.find("needs_streams") && node.at("needs_streams").flag()};
}

FlagChange read_change(const Yaml& node) {
  return {optional_texts(node.find("add")), optional_texts(node.find("remove"))};
}

// Whether it calls GCC or Clang, and does not say which standard to use. Any other program may be a
// script that does.
bool leaves_standard_open(const Strings& command) {
  static const Pattern compiler("(^|[/-])(gcc|g\\+\\+|clang|clang\\+\\+|cc|c\\+\\+)(-[0-9.]+)?$");
  return !command.empty() && compiler.find(command.front()) &&
         std::none_of(command.begin(), command.end(), [](const std::string& word) {
           return word.starts_with("-std=") || word.starts_with("--std") || word.ends_with("-ansi");
         });
}

void read_compile_limits(const Yaml& node, Limits& limits) {
  node.allow_keys({"time", "memory", "files"});
  const auto read = [&](const char* key, auto& limit, auto parse, auto most, const char* example) {
    const auto value = node.find(key);
    if (!value) return;
    const auto parsed = parse(value->text());
    if (!parsed || *parsed <= decltype(most){} || *parsed > most)
      value->fail(fmt::format("give a limit such as {}, and at most {}", example, to_string(most)));
    limit = *parsed;
  };
  read("time", limits.cpu, parse_duration, Duration(std::chrono::hours(1)), "60s");
  read("memory", limits.memory, parse_size, gibibytes(64), "4GiB");
  read("files", limits.scratch, parse_size, gibibytes(64), "1GiB");
}

void read_needs(const Yaml& node, Language& language) {
  const Strings known = {"processes", "file_attributes", "memory_files"};
  const auto needs = node.texts();
  for (const auto& need : needs) {
    if (!contains(known, need))
      node.fail(fmt::format("unknown need {}; use some of {}{}", quote(need), join(known, ", "),
                            suggestion(need, known)));
  }
  language.forks = contains(needs, "processes");
  language.permits = {contains(needs, "file_attributes"), contains(needs, "memory_files")};
}

void read_building(const Yaml& node, Language& language) {
  if (const auto value = node.find("extensions")) language.extensions = read_extensions(*value);
  if (!language.extensions.empty()) language.file_extension = language.extensions.front();
  if (const auto value = node.find("headers")) language.headers = read_extensions(*value);
  if (const auto value = node.find("layout")) language.layout = read_layout(*value);
  if (const auto value = node.find("compile")) {
    language.compile = read_command(*value);
    if (!leaves_standard_open(language.compile)) language.newer_standards.clear();
  }
  if (const auto value = node.find("newer_standards")) {
    language.newer_standards.clear();
    for (const auto& entry : value->entries()) {
      language.newer_standards.push_back({entry.key(), entry.text()});
    }
  }
  if (const auto value = node.find("fork_server")) language.fork_server = value->flag();
  if (const auto value = node.find("compile_limits"))
    read_compile_limits(*value, language.compile_limits);
  if (const auto value = node.find("main")) language.main = read_pattern(*value);
  language.compiler_cache = node.text_or("compiler_cache", language.compiler_cache);
  language.package = node.text_or("package", language.package);
  language.hello = node.text_or("hello", language.hello);
  if (const auto value = node.find("locate")) {
    value->allow_keys({"arguments", "pattern"});
    language.locator = {value->at("arguments").texts(), read_pattern(value->at("pattern"))};
  }
  if (const auto value = node.find("retries")) {
    language.retries.clear();
    for (const auto& item : value->items()) {
      item.allow_keys({"when", "add", "remove"});
      language.retries.push_back({read_pattern(item.at("when")), read_change(item)});
    }
  }
}

void read_running(const Yaml& node, Language& language) {
  if (const auto value = node.find("run")) language.run = read_command(*value);
  if (const auto value = node.find("environment")) language.environment = value->texts();
  if (const auto value = node.find("read")) {
    language.readable = value->texts();
    for (const auto& path : language.readable) {
      if (!path.starts_with('/')) value->fail(quote(path) + " must be an absolute path");
    }
  }
  if (const auto value = node.find("needs")) read_needs(*value, language);
  auto& allowance = language.allowance;
  if (const auto value = node.find("time")) {
    read_allowance(*value, allowance.time_factor, allowance.extra_time, parse_duration);
  }
  if (const auto value = node.find("memory")) {
    read_allowance(*value, allowance.memory_factor, allowance.extra_memory, parse_size);
  }
}

void read_failing(const Yaml& node, Language& language) {
  if (const auto value = node.find("crashes")) {
    language.crashes.clear();
    for (const auto& item : value->items()) language.crashes.push_back(read_pattern(item));
  }
  if (const auto value = node.find("crashes_by_signal")) language.crashes_by_signal = value->flag();
  if (const auto value = node.find("out_of_memory")) language.out_of_memory = read_pattern(*value);
  if (const auto value = node.find("routine_calls")) language.routine_calls = value->texts();
  if (const auto value = node.find("sanitizers")) {
    value->allow_keys({"add", "remove", "environment", "second_try"});
    language.sanitizers = {read_change(*value), optional_texts(value->find("environment")),
                           optional_texts(value->find("second_try"))};
  }
  if (const auto value = node.find("hints")) {
    for (const auto& item : value->items()) language.hints.push_back(read_hint(item));
  }
}

void read_language(const Yaml& node, Language& language) {
  node.allow_keys({"extends",        "extensions",
                   "headers",        "layout",
                   "package",        "compile",
                   "retries",        "locate",
                   "hello",          "run",
                   "environment",    "read",
                   "time",           "memory",
                   "crashes",        "crashes_by_signal",
                   "out_of_memory",  "routine_calls",
                   "sanitizers",     "fork_server",
                   "hints",          "newer_standards",
                   "needs",          "compile_limits",
                   "compiler_cache", "main"});
  read_building(node, language);
  read_running(node, language);
  read_failing(node, language);
  if (language.run.empty()) {
    node.fail(quote(language.name) +
              " has no \"run\" command; add one such as `run: [perl, "
              "\"{folder}/{main}\"]`");
  }
}

Language script_language(const std::vector<Language>& others) {
  constexpr const char* kBuild =
      "if [ -f build ]; then PATH=$PWD/.tools:$PATH ./build || exit; fi; "
      "[ -f run ] || { echo 'its build script made no file called run' >&2; exit 1; }";
  Language scripts;
  scripts.name = "script";
  scripts.compile = {"sh", "-c", kBuild};
  scripts.run = {"sh", "-c", R"(exec "$0" "$@")", "{folder}/run"};
  scripts.forks = true;
  for (const auto& language : others) {
    if (!language.extensions.empty() || language.name == "pypy")
      scripts.helpers.push_back(language);
  }
  return scripts;
}

bool has_extension(const fs::path& file, const Strings& extensions) {
  return contains(extensions, file.extension().native()) ||
         contains(extensions, lower(file.extension().native()));
}

}  // namespace

bool Language::is_source(const fs::path& file) const {
  return has_extension(file, extensions) || has_extension(file, {file_extension});
}

bool Language::is_header(const fs::path& file) const { return has_extension(file, headers); }

Languages::Languages(const std::vector<fs::path>& files) {
  for (const auto& file : files) {
    const auto root = Yaml::load(file);
    root.require_format(1);
    root.allow_keys({"format", "languages"});
    const auto listed = root.find("languages");
    const auto nodes = listed ? listed->entries() : std::vector<Yaml>();
    constexpr std::size_t kMostLanguages = 500;
    if (nodes.size() > kMostLanguages)
      listed->fail(fmt::format("over the limit of {} languages; list fewer", kMostLanguages));
    for (const auto& node : nodes) {
      const auto is_this = [&](const Language& each) { return each.name == lower(node.key()); };
      const auto earlier = std::find_if(languages_.begin(), languages_.end(), is_this);
      Language language = earlier != languages_.end() ? *earlier : Language();
      if (const auto base = node.find("extends")) {
        // A variant is used on request, unless it claims extensions of its own.
        auto own = language.extensions;
        language = base->as([this](const std::string& name) { return named(name); });
        language.extensions = std::move(own);
      }
      language.name = lower(node.key());
      read_language(node, language);
      std::erase_if(languages_, is_this);
      languages_.push_back(std::move(language));
    }
  }
  for (const auto& language : languages_) {
    chosen_.emplace_back(language).newer_standards.clear();
    chosen_.back().is_chosen = true;
  }
  scripts_ = script_language(languages_);
}

const Language& Languages::named(const std::string& name) const {
  Strings names;
  for (const auto& language : languages_) {
    if (language.name == lower(name)) return language;
    names.push_back(language.name);
  }
  const Language* by_extension = of_file("a." + name);  // "py", "c++"
  throw InputError(fmt::format(
      "unknown language {} (there are {}){}", quote(name), join(names, ", "),
      by_extension != nullptr ? suggestion(by_extension->name, names) : suggestion(name, names)));
}

const Language& Languages::chosen(const std::string& name) const {
  for (const auto& language : chosen_) {
    if (language.name == lower(name)) return language;
  }
  return named(name);
}

void Languages::ignore_local_versions() {
  for (auto* some : {&languages_, &chosen_, &scripts_.helpers}) {
    for (auto& language : *some) {
      if (language.locator) language.locator->folder = "/";
    }
  }
}

const Language* Languages::of_file(const fs::path& file) const {
  const std::string extension = file.extension();
  for (const auto& spelling : {extension, lower(extension)}) {
    // From the last, so that a workspace can take an extension over.
    for (auto it = languages_.rbegin(); it != languages_.rend(); ++it) {
      if (contains(it->extensions, spelling)) return &*it;
    }
  }
  return nullptr;
}

}  // namespace grader::engine
