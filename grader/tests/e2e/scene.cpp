#include "tests/e2e/scene.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

namespace grader::e2e {
namespace {

Json subject_of(const Outcome& outcome) {
  const auto document = outcome.json();
  return document.contains("submissions") ? document["submissions"].at(0) : document;
}

}  // namespace

fs::path source_folder() { return GRADER_SOURCE_FOLDER; }
fs::path grader_binary() {
  const char* other = std::getenv("GRADER_UNDER_TEST");
  return other != nullptr ? other : fs::path(GRADER_BUILD_FOLDER) / "bin/grader";
}

fs::path shared_cache() { return GRADER_BUILD_FOLDER "/test-cache/grader"; }

Json Outcome::json() const { return Json::parse(out); }
std::string Outcome::verdict() const { return subject_of(*this).value("verdict", "none: " + out); }
std::string Outcome::message() const { return subject_of(*this).value("message", "none: " + out); }

Json Outcome::check_named(const std::string& name) const {
  const auto document = json();
  for (const auto& check : document["checks"]) {
    if (check["name"] == name) return check;
  }
  return {};
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.status << "\nstdout: " << cut(outcome.out, 3000)
                << "\nstderr: " << cut(outcome.err, 3000);
}

Running::Running(const Strings& command, const Launch& launch)
    : out_(memory_file()), err_(memory_file()) {
  const Fd in = sealed_file(launch.input);
  std::vector<const char*> words;
  for (const auto& word : command) words.push_back(word.c_str());
  words.push_back(nullptr);
  pid_ = ::fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ != 0) return;
  ::dup2(in.get(), STDIN_FILENO);
  ::dup2(out_.get(), STDOUT_FILENO);
  ::dup2(err_.get(), STDERR_FILENO);
  for (const auto& setting : launch.environment) ::putenv(const_cast<char*>(setting.c_str()));
  if (!launch.folder.empty() && ::chdir(launch.folder.c_str()) != 0) ::_exit(126);
  if (launch.before_exec) launch.before_exec();
  ::execvp(words.front(), const_cast<char**>(words.data()));
  ::_exit(127);
}

Running::~Running() {
  if (pid_ <= 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::string Running::out_so_far() const { return std::string(Contents(out_).view()); }
std::string Running::err_so_far() const { return std::string(Contents(err_).view()); }

Outcome Running::wait() {
  int status = 0;
  rusage usage{};
  ::wait4(std::exchange(pid_, 0), &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          std::string(Contents(out_).view()), err_so_far(), kibibytes(usage.ru_maxrss)};
}

Scene::Scene() = default;

std::string Scene::write(const std::string& name, std::string_view bytes, bool executable) const {
  write_file(path() / name, bytes, executable);
  return name;
}

std::string Scene::read(const std::string& name) const {
  return std::string(read_user_file(path() / name, "file", gibibytes(1)).view());
}

std::map<fs::path, fs::file_time_type> Scene::files_named(const std::string& name,
                                                          const std::string& folder) const {
  std::map<fs::path, fs::file_time_type> found;
  std::error_code gone;  // the grader may be at work there
  for (fs::recursive_directory_iterator each(path() / folder, gone), end; !gone && each != end;
       each.increment(gone)) {
    if (each->path().filename() == name) found[each->path()] = each->last_write_time(gone);
  }
  return found;
}

void wait_until(const std::function<bool()>& holds) {
  for (int i = 0; i < 6000 && !holds(); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

void Scene::add_test(const std::string& name, std::string_view input,
                     std::string_view answer) const {
  write("tests/" + name + ".in", input);
  write("tests/" + name + ".ans", answer);
}

Running Scene::start(Strings arguments, Launch launch) const {
  arguments.insert(arguments.begin(), launch.binary.empty() ? grader_binary() : launch.binary);
  if (launch.folder.empty()) launch.folder = path();
  launch.environment.insert(launch.environment.begin(),
                            "XDG_CACHE_HOME=" + shared_cache().parent_path().string());
  return {arguments, launch};
}

Outcome Scene::grader(const Strings& arguments, const Launch& launch) const {
  return start(arguments, launch).wait();
}

Outcome Scene::judge(const std::string& name, std::string_view source, const Strings& flags,
                     const Launch& launch) const {
  Strings arguments{"judge", "tests", write(name, source), "--json"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return grader(arguments, launch);
}

}  // namespace grader::e2e
