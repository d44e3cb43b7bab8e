#include "engine/language/program.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "engine/sandbox/executable.hpp"

namespace grader::engine {
namespace {

// So that a file called -x or @x is taken for neither an option nor a list of options.
std::string as_argument(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

}  // namespace

void require_file_size(Bytes size) {
  rlimit limit{};
  ::getrlimit(RLIMIT_FSIZE, &limit);
  if (size.count <= limit.rlim_max) return;
  throw HostError("this host allows files of only " + to_string(Bytes{limit.rlim_max}) +
                  "; raise the limit (ulimit -f)");
}

Strings expand_command(const Strings& words, const std::string& tool, const Source& source,
                       const fs::path& folder) {
  Strings expanded;
  for (const auto& word : words) {
    if (word == "{sources}") {
      for (const auto& file : source.files) {
        if (file.compiled) expanded.push_back(as_argument(folder / file.name));
      }
    } else if (word == "{main}") {
      expanded.push_back(as_argument(folder / source.files.front().name));
    } else {
      const auto named = replace_all(word, "{entry}", source.entry);
      expanded.push_back(replace_all(replace_all(named, "{main}", source.files.front().name),
                                     "{folder}", folder.empty() ? "." : folder.native()));
    }
  }
  if (!tool.empty()) expanded.front() = tool;
  return expanded;
}

Program::Program(const Source& source, const Toolchain& toolchain, fs::path folder)
    : name_(source.path),
      language_(source.language),
      toolchain_(&toolchain),
      folder_(std::move(folder)),
      words_(expand_command(language_->run, toolchain.interpreter, source, folder_)),
      forking_(source.may_fork || language_->forks ? Forking::Bounded : Forking::None) {
  if (!toolchain.interpreter.empty() || !is_statically_linked(words_.front())) {
    readable_ = toolchain.readable;
  }
  readable_.push_back(folder_);
  for (const auto& file : source.files) {
    if (file.name != file.shown) renames_.emplace_back(file.name, file.shown);
  }
  std::ranges::sort(renames_, std::greater());  // so that "a.hpp" is tried before "a.h"
  // An IDE starts a program in the project's folder, and a person in that of its main file.
  const fs::path home = source.files.empty() ? "" : source.files.front().name;
  for (const auto* some : {&source.files, &source.extras}) {
    for (const auto& file : *some) {
      if (file.kind != FileKind::Data) continue;
      const std::string near =
          fs::path("./" + file.name).lexically_relative("." / home.parent_path());
      if (!near.starts_with("../")) data_.emplace(data_.begin(), near, folder_ / file.name);
      if (near != file.name) data_.emplace_back(file.name, folder_ / file.name);
    }
  }
}

Command Program::command(const Limits& limits, const Strings& arguments,
                         std::optional<Bytes> stack) const {
  // A collector fills its heap before it collects, so the heap leaves room for the runtime itself.
  constexpr std::uint64_t kRuntimeMib = 48;
  constexpr std::uint64_t kLargestJavaStackMib = 1024;
  const std::uint64_t mib = limits.memory.count >> 20;
  const auto heap = std::to_string(mib > 2 * kRuntimeMib ? mib - kRuntimeMib : mib / 2);
  const auto stack_mib = std::to_string(std::clamp<std::uint64_t>(
      stack.value_or(limits.memory).count >> 20, 1, kLargestJavaStackMib));
  Command command{.executable = words_.front(),
                  .readable = readable_,
                  .environment = toolchain_->environment,
                  .limits = limits,
                  .forking = forking_,
                  .permits = language_->permits,
                  .stack = stack,
                  .files = data_};
  for (const auto& word : words_) {
    command.arguments.push_back(
        replace_all(replace_all(word, "{heap}", heap), "{stack}", stack_mib));
  }
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

Run Program::run(Sandbox& sandbox, const Limits& limits, std::string_view input,
                 const Strings& arguments, const RunHooks& hooks) const {
  auto result = sandbox.run(command(limits, arguments), input, hooks);
  if (!result.stats.succeeded() && !is_folder(folder_)) {
    throw HostError("the cache was cleared while " + name_ + " ran; try again");
  }
  if (result.stats.stop == Stop::None) require_file_size(result.stats.output_size + Bytes{1});
  if (contains(language_->routine_calls, result.stats.refused_call) &&
      result.stats.stop != Stop::ForbiddenCall) {
    result.stats.refused_call.clear();
  }
  return result;
}

std::string Program::with_own_names(std::string_view text) const {
  auto result = replace_all(text, folder_.native() + "/", "");
  // The compiler spells a path as it reached it: "down/../lib/a.h".
  for (auto up = result.find("/../"); up < kibibytes(64).count; up = result.find("/../", up + 1)) {
    constexpr std::size_t kLongestPath = 1000;
    const auto window = up - std::min(up, kLongestPath);
    const auto start =
        window + std::string_view(result).substr(window, up - window).find_last_of(" \n") + 1;
    const auto folder = result.substr(start, up + 4 - start);
    if (!folder.starts_with("down/") && !folder.starts_with(Source::kIncludeFolder)) continue;
    const auto plain = fs::path(folder + "x").lexically_normal().native();
    result.replace(start, folder.size(), plain.substr(0, plain.size() - 1));
    up = start;
    if (plain.starts_with("../")) up += plain.size();
  }
  // One pass, so that no name is replaced within another's replacement.
  std::string starts, renamed;
  for (const auto& [ours, theirs] : renames_) {
    if (!contains(starts, ours.substr(0, 1))) starts += ours.front();
  }
  std::string_view rest = result;
  for (auto at = rest.find_first_of(starts); at != std::string_view::npos;
       at = rest.find_first_of(starts)) {
    renamed += rest.substr(0, at);
    rest.remove_prefix(at);
    const auto found = std::ranges::find_if(
        renames_, [&](const auto& each) { return rest.starts_with(each.first); });
    renamed += found != renames_.end() ? std::string_view(found->second) : rest.substr(0, 1);
    rest.remove_prefix(found != renames_.end() ? found->first.size() : 1);
  }
  return renamed.append(rest);
}

}  // namespace grader::engine
