#include "cli/output_guard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "ci/change.hpp"
#include "problem/formats/test_names.hpp"
#include "submission/file_names.hpp"

namespace grader::cli {
namespace {

constexpr const char* kOutputList = "outputs";

std::string output_digest(const fs::path& real, const std::string& hash) {
  return Key(real.native()).add(hash).digest();
}

bool is_test_file(const fs::path& file) {
  const auto name = problem::parse_test_name(file.parent_path().filename() / file.filename());
  if (!name) return false;
  if (!contains({"out", "output"}, lower(file.stem().native()))) return true;
  // out.txt is what anybody calls an output. It is a test's answer only beside its input.
  if (!is_folder(file.parent_path())) return false;
  const auto others = list_folder(file.parent_path());
  return std::any_of(others.begin(), others.end(), [&](const fs::path& other) {
    const auto input = problem::parse_test_name(file.parent_path().filename() / other.filename());
    return input && input->is_input && input->test == name->test;
  });
}

bool is_problem_file(const fs::path& file) {
  return contains({".yaml", ".yml", ".toml", ".ini", ".md", ".tex", ".pdf", ".zip", ".sha256",
                   ".sqlite", ".csv"},
                  lower(file.extension().native())) ||
         contains({"problem.xml", "problem.json", "config.json", "problem.schema.json", "makefile",
                   "cmakelists.txt", "pom.xml"},
                  lower(file.filename().native()));
}

}  // namespace

OutputGuard::OutputGuard(Session& session, std::string flag, std::string extension)
    : session_(session), flag_(std::move(flag)), extension_(std::move(extension)) {
  const auto& arguments = session.arguments;
  if (arguments.at(flag_).empty()) throw InputError(flag_ + " is empty; name where to write");
  cache_key_ = Key("outputs 1").add(real_path(arguments.at(flag_)).native()).digest();
  add_input("/dev/stdin");
  for (const auto& [name, values] : arguments.values) {
    for (const auto& value : values) {
      if (name != flag_ && is_file(value)) add_input(value);
    }
  }
}

void OutputGuard::add_inputs(const engine::Source& source) {
  for (const auto* some : {&source.files, &source.files_in_place}) {
    for (const auto& file : *some) {
      if (!file.origin.empty()) add_input(file.origin);
    }
  }
}

// What the file is to the user, going by its name and place. Empty if it may be an old output.
std::string OutputGuard::kind_of(const fs::path& file) {
  if (is_problem_file(file)) return "a file of a problem or a project";
  for (const char* name : {"PROBLEM", "SUBMISSIONS"}) {
    if (!session_.arguments.has(name)) continue;
    const auto& given = session_.arguments.at(name);
    if (is_folder(given) && is_within(file, real_path(given))) return "a part of " + given;
  }
  if (!extension_.empty()) {
    return lower(file.extension().native()) == extension_ ? "" : "no " + extension_ + " file";
  }
  if (session_.languages().of_file(file) != nullptr || ci::is_in_unknown_language(file))
    return "a source file";
  if (submission::is_header_name(file.filename(), session_.languages())) return "a header";
  if (is_test_file(file)) return "a test's file";
  for (const auto& folder : session_.workspace().secrets()) {
    if (is_within(file, folder)) return "a problem's file";
  }
  return {};
}

bool OutputGuard::is_our_output(const std::string& digest) {
  if (!earlier_) {
    const auto entry = engine::Cache(session_.cache_folder()).find(cache_key_);
    const auto list = entry ? read_own_file(*entry / kOutputList) : std::nullopt;
    const auto digests = split_words(list ? list->view() : "");
    earlier_.emplace(digests.begin(), digests.end());
  }
  return earlier_->contains(digest);
}

void OutputGuard::check(const fs::path& file, std::string_view bytes) {
  const auto real = real_path(file);
  const auto refuse = [&](const std::string& kind) {
    throw InputError(
        fmt::format("{} would write over {}, which is {}; write elsewhere, or remove it first",
                    flag_, file.string(), kind));
  };
  std::error_code ignored;
  if (fs::is_other(file, ignored)) return;  // a device or a pipe
  if (is_file(real) && inputs_.contains(real)) refuse("read by this command");
  if (real == real_path("/dev/stdout")) return;  // the shell has opened it for us
  // Both ends of a link count. Only the names of a file's folders are taken as they really are.
  auto kind = kind_of(real);
  if (kind.empty() && extension_.empty()) {
    kind = kind_of(real_path(file.parent_path()) / file.filename());
  }
  if (kind.empty()) return;
  const auto digest = output_digest(real, sha256(bytes));
  if (!is_our_output(digest)) planned_.insert(digest);
  const Fd old = open_own_file(real);
  if (!old && is_file(real)) refuse(kind);
  // An empty file may come from mktemp, but an empty test is a test.
  if (!old || (size_of(old).count == 0 && !is_test_file(real))) return;
  const auto old_digest = output_digest(real, sha256(old));
  if (old_digest != digest && !is_our_output(old_digest)) refuse(kind);
}

void OutputGuard::remember() {
  if (planned_.empty()) return;
  earlier_->merge(std::exchange(planned_, {}));
  const auto list = join({earlier_->begin(), earlier_->end()}, "\n");
  try {
    engine::Cache cache(session_.cache_folder());
    cache.forget(cache_key_);
    cache.store(cache_key_, {{kOutputList, list}});
  } catch (const JudgeError& error) {
    log::debug("{}", error.what());  // the next run asks for the file to be removed
  }
}

void OutputGuard::write(std::string_view bytes, Readers readers) {
  const fs::path file = session_.arguments.at(flag_);
  check(file, bytes);
  remember();
  try {
    write_user_file(file, bytes, readers);
  } catch (const InputError& error) {
    throw InputError(flag_ + ": " + error.what());
  }
}

}  // namespace grader::cli
