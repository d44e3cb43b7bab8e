#include "ci/git.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

constexpr std::size_t kGitBatch = 200;
constexpr const char* kDeepen =
    "fetch the history with `git fetch --unshallow` (GitHub Actions: `fetch-depth: 0`; GitLab: "
    "`GIT_DEPTH: 0`)";

std::optional<fs::path> find_git() {
  const auto found = executables_named("git");
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Strings git_records(std::string_view text) {
  auto records = split_at(text, '\0');
  records.pop_back();
  return records;
}

}  // namespace

ToolReply Git::ask(const Strings& words, std::string_view input, bool with_errors) const {
  Strings command{program_,
                  "-C",
                  root_,
                  "--no-pager",
                  "--no-replace-objects",
                  "-c",
                  "core.fsmonitor=",
                  "-c",
                  "core.hooksPath=/dev/null"};
  command.insert(command.end(), words.begin(), words.end());
  auto reply = run_tool(
      {.command = command,
       .patience = std::chrono::minutes(5),
       .input = input,
       // A hook inherits these, which would misplace the root.
       .unset = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
       // With no protocol allowed, a partial clone cannot start a transport to fetch what it lacks.
       .settings = {"GIT_ALLOW_PROTOCOL=" + protocols_, "GIT_TERMINAL_PROMPT=0",
                    "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C"},
       .with_stderr = with_errors});
  if (!reply.was_stopped) return reply;
  throw JudgeError("git " + words.front() + " has been silent for five minutes; try again");
}

std::string Git::require(const Strings& words, std::string_view input) const {
  auto reply = ask(words, input);
  if (reply.succeeded) return std::move(reply.text);
  throw InputError(fmt::format("git {} failed in {}; check in a full clone, made without --filter",
                               words.front(), root_.string()));
}

std::optional<Git> Git::around(const fs::path& folder, std::string& why_not) {
  const auto program = find_git();
  why_not = "git is not installed";
  if (!program) return std::nullopt;
  const Git probe(*program, folder);
  const Strings question{"rev-parse", "--show-toplevel"};
  why_not = trim(probe.ask(question, {}, true).text);
  if (contains(why_not, "fatal: ")) return std::nullopt;
  const auto top = probe.require(question);
  const auto root = real_path(top.substr(0, top.size() - 1));
  why_not = "it lies outside the working tree";
  return is_within(folder, root) ? std::optional(Git(*program, root)) : std::nullopt;
}

void Git::download(const std::string& url, const fs::path& folder) {
  const auto program = find_git();
  if (!program)
    throw InputError("git is not installed",
                     "install it, or download the collection and give its folder");
  const bool is_new = !is_taken(folder);
  make_private_folders(folder);
  Git git(*program, folder);
  git.protocols_ = "https:http:ssh:git:file";
  const auto step = [&](const Strings& words) {
    const auto reply = git.ask(words, {}, true);
    if (reply.succeeded) return;
    if (is_new) remove_folder(folder);
    const auto text = replace_all(reply.text, "\r", "\n");
    const auto said = std::string_view(text).substr(
        std::min(text.find("fatal: "), text.size() - std::min<std::size_t>(text.size(), 400)));
    throw InputError(
        "git could not fetch the collection: " + join(split_words(cut(said, 400)), " "),
        "check the URL, or clone it yourself and give the folder");
  };
  step({"init", "--quiet", "--template="});
  // This outranks the collection's own .gitattributes, which could name one of the user's filters.
  write_file(folder / ".git/info/attributes", "* -filter -text -ident -working-tree-encoding\n");
  step({"fetch", "--progress", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", url,
        "HEAD"});
  step({"checkout", "--quiet", "--detach", "--no-recurse-submodules", "FETCH_HEAD"});
}

Strings Git::working_files() const {
  return git_records(require({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}));
}

std::string Git::commit_named(const std::string& revision) const {
  const auto reply = ask({"rev-parse", "--verify", "--quiet", revision + "^{commit}"});
  return reply.succeeded && !reply.text.starts_with('^') ? std::string(trim(reply.text)) : "";
}

Git::Fork Git::fork_from(const std::string& revision) const {
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("--since {}: {}", quote(revision), why));
  };
  if (revision.empty() || revision.starts_with('-') || contains(revision, "..")) {
    refuse("this is not one revision; name a branch or a commit, as origin/main");
  }
  if (revision.size() >= 7 && revision.find_first_not_of('0') == std::string::npos) {
    refuse(
        "zeros stand for no commit, as on a branch's first push; name the default branch, as "
        "origin/main, or leave out --since to check everything");
  }
  const auto head = commit_named("HEAD");
  if (head.empty() && revision == "HEAD") return {};
  const auto tip = commit_named(revision);
  if (!tip.empty() && !head.empty()) {
    const auto base = ask({"merge-base", tip, head});
    if (base.succeeded) return {tip, std::string(trim(base.text))};
  }
  if (trim(require({"rev-parse", "--is-shallow-repository"})) == "true") {
    refuse(fmt::format("this shallow clone lacks {}; {}",
                       tip.empty() ? "that revision" : "the merge base", kDeepen));
  }
  if (tip.empty()) {
    refuse(commit_named("origin/" + revision).empty()
               ? "unknown revision; check its spelling, or get it with `git fetch origin`"
               : "unknown revision; did you mean " + quote("origin/" + revision) + "?");
  }
  refuse("it shares no history with HEAD; name the branch that this one started from");
  return {};
}

std::map<std::string, GitBlob> Git::files_at(const std::string& commit) const {
  std::map<std::string, GitBlob> files;
  if (commit.empty()) return files;
  for (const auto& record : git_records(require({"ls-tree", "-r", "-z", "-l", commit}))) {
    const auto tab = record.find('\t');
    const auto fields = split_words(record.substr(0, tab));  // mode, type, id, size
    if (fields.at(1) != "blob") continue;
    files[record.substr(tab + 1)] = {fields.at(2), std::strtoull(fields.at(3).c_str(), nullptr, 10),
                                     fields[0] == "120000"};
  }
  return files;
}

std::map<std::string, std::string> Git::renames_since(const std::string& commit) const {
  std::map<std::string, std::string> renames;
  if (commit.empty()) return renames;
  const auto records = git_records(
      require({"diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", "--no-ext-diff",
               "--no-textconv", "--ignore-submodules", commit, commit_named("HEAD"), "--"}));
  for (std::size_t i = 0; i + 2 < records.size(); i += 3) renames[records[i + 2]] = records[i + 1];
  return renames;
}

Strings Git::ids_of(const Strings& files) const {
  Strings ids;
  for (std::size_t next = 0; next < files.size();) {
    Strings words{"hash-object", "--no-filters", "--"};
    while (next < files.size() && words.size() < kGitBatch) words.push_back(files[next++]);
    for (auto& id : split_words(require(words))) ids.push_back(std::move(id));
  }
  return ids;
}

void Git::read(const std::vector<GitBlob>& blobs,
               const std::function<void(std::size_t, std::string_view)>& take) const {
  for (std::size_t first = 0, end = 0; first < blobs.size(); first = end) {
    std::string ids;
    for (Bytes size; end < blobs.size() && end - first < kGitBatch && size < mebibytes(16); ++end) {
      ids += blobs[end].id + "\n";
      size.count += blobs[end].size;
    }
    const auto text = require({"cat-file", "--batch"}, ids);
    std::string_view rest = text;
    for (auto i = first; i < end; ++i) {
      const auto header = fmt::format("{} blob {}\n", blobs[i].id, blobs[i].size);
      if (!rest.starts_with(header) || rest.size() <= header.size() + blobs[i].size) {
        throw JudgeError(
            "this clone lacks files of the base revision; make a full one, without --filter");
      }
      take(i, rest.substr(header.size(), blobs[i].size));
      rest.remove_prefix(header.size() + blobs[i].size + 1);
    }
  }
}

}  // namespace grader::ci
