#include "problem/formats/test_setup.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "problem/solution_run.hpp"

namespace grader::problem {
namespace {

constexpr const char* kArgs = ".args";
constexpr const char* kExit = ".exit";
constexpr const char* kStderr = ".stderr_contains";
constexpr const char* kFiles = ".files";

int parse_exit_code(const std::string& text) {
  const auto code = parse_number(text);
  if (code && *code <= 255 && *code == static_cast<int>(*code)) return static_cast<int>(*code);
  throw InputError(quote(text) + " is no exit code; give 0 to 255 (`return -1` exits with 255)");
}

template <typename Value, typename Parse>
void read_setup_file(const fs::path& file, Parse parse, Value& value) {
  if (!is_file(file)) return;
  const auto text = as_test_data(read_user_file(file, "test's setting", kibibytes(64)), {});
  try {
    value = parse(std::string(trim(text.view())));
  } catch (const InputError& error) {
    throw InputError(file.string() + ": " + error.what());
  }
}

void read_file_names(const Yaml& list, const fs::path& folder, TestSetup& setup) {
  setup.files = folder;
  for (const auto& node : list.items()) {
    const auto name = fs::path(replace_all(node.text(), "\\", "/")).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..")
      node.fail(fmt::format("{} is not in {}; move it there", quote(node.text()), folder.string()));
    if (!is_file(folder / name)) {
      node.fail(fmt::format("{} is no file; add it or fix the name{}", (folder / name).string(),
                            suggest_path(folder / name)));
    }
    setup.file_names.push_back(name);
  }
  if (setup.file_names.empty()) setup.files.clear();
}

}  // namespace

// Words, which quotes may hold together. Nothing is expanded, and a backslash is only a backslash.
Strings parse_arguments(const std::string& text) {
  Strings words;
  bool is_in_word = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!std::exchange(is_in_word, !is_space(text[i])) && is_in_word) words.emplace_back();
    if (text[i] == '"' || text[i] == '\'') {
      const auto end = text.find(text[i], i + 1);
      if (end == std::string::npos) {
        throw InputError(
            fmt::format("the quote in {} is not closed; close it, or put it between the other kind",
                        quote(text.substr(i))));
      }
      words.back() += text.substr(i + 1, end - i - 1);
      i = end;
    } else if (is_in_word) {
      words.back() += text[i];
    }
  }
  return words;
}

const fs::path& empty_test_file() {
  static const Fd file = sealed_file("");
  static const fs::path path = fmt::format("/proc/self/fd/{}", file.get());
  return path;
}

bool is_setup_file(const fs::path& path, bool is_folder) {
  const std::string extension = path.extension();
  return is_folder ? extension == kFiles : contains({kArgs, kExit, kStderr}, extension);
}

std::optional<TestSetup> read_setup(const fs::path& stem, const Yaml* keys) {
  TestSetup setup;
  const auto beside = [&](const char* extension) { return fs::path(stem.native() + extension); };
  read_setup_file(beside(kArgs), parse_arguments, setup.arguments);
  read_setup_file(beside(kExit), parse_exit_code, setup.exit_code);
  read_setup_file(beside(kStderr), std::identity(), setup.stderr_contains);
  if (is_folder(beside(kFiles))) setup.files = beside(kFiles);
  bool is_stated = is_file(beside(kArgs)) || is_file(beside(kExit));

  const auto key = [&](const char* name) {
    auto node = keys != nullptr ? keys->find(name) : std::nullopt;
    is_stated = is_stated || node;
    return node;
  };
  if (const auto node = key("args"))
    setup.arguments = node->is_list() ? node->texts() : node->as(parse_arguments);
  if (const auto node = key("exit")) setup.exit_code = node->as(parse_exit_code);
  if (const auto node = key("stderr_contains")) setup.stderr_contains = node->text();
  if (const auto node = key("files")) read_file_names(*node, stem.parent_path(), setup);
  if (!is_stated && setup.files.empty() && setup.stderr_contains.empty()) return std::nullopt;
  return setup;
}

void give_setup(Test& test, TestSetup setup, bool needs_answer) {
  if (needs_answer && test.answer.empty() && setup.asks_for_ending()) {
    test.answer = empty_test_file();
    setup.check = {.accepts_any = true};
  }
  test.setup = std::make_shared<const TestSetup>(std::move(setup));
}

std::map<std::string, std::string> setup_files(const TestSetup& setup) {
  std::map<std::string, std::string> files;
  if (!setup.arguments.empty()) files[kArgs] = command_line(setup.arguments) + "\n";
  if (setup.exit_code != 0) files[kExit] = fmt::format("{}\n", setup.exit_code);
  if (!setup.stderr_contains.empty()) files[kStderr] = setup.stderr_contains + "\n";
  for (const auto& name : files_of(setup))
    files[(kFiles / name).string()] = given_file(setup, name).view();
  return files;
}

std::string command_line(const Strings& arguments) {
  Strings words;
  // This spelling of an apostrophe means the same to a shell and to parse_arguments.
  for (const auto& word : arguments)
    words.push_back(replace_all(shell_word(word), "'\\''", "'\"'\"'"));
  return join(words, " ");
}

}  // namespace grader::problem
