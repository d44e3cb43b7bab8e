#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/warning.hpp"
#include "cli/bundled_libraries.hpp"
#include "cli/command_json.hpp"
#include "cli/parser.hpp"
#include "cli/reference.hpp"
#include "cli/session.hpp"

namespace grader::cli {
namespace {

void prepare_process() {
  // A closed standard descriptor would be taken by the next file opened.
  while (true) {
    const int spare = ::open("/dev/null", O_RDWR);
    if (spare > STDERR_FILENO) ::close(spare);
    if (spare < 0 || spare > STDERR_FILENO) break;
  }
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16384));
  ::setrlimit(RLIMIT_NOFILE, &files);
  // Programs inherit these, and must be held only to their problem's limits.
  for (const auto resource : {RLIMIT_NPROC, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(resource, &limit);
  }
  catch_interrupts();
}

int fail(ExitCode code, const std::string& message, const Strings& words) {
  const auto text = printable(message, true);
  // Later lines quote a compiler or point at a column, so only the first is wrapped.
  const auto end = std::min(text.find('\n'), text.size());
  const auto shown =
      wrapped("grader: " + text.substr(0, end), terminal_width(STDERR_FILENO)) + text.substr(end);
  std::fputs(without_commands(shown + "\n").c_str(), stderr);
  if (contains(words, "--json")) std::fputs(error_json(code, text).c_str(), stdout);
  return code;
}

int run(const Strings& words) {
  const auto say_once = each_once([](const std::string& text) { log::warning(text); });
  const WarningScope warnings(say_once);
  try {
    use_bundled_converters();
    const auto commands = all_commands();
    auto invocation = parse(words, commands, global_parameters());
    if (invocation.command == nullptr) {
      std::fputs(wrapped(invocation.text, terminal_width(STDOUT_FILENO)).c_str(), stdout);
      return kSuccess;
    }
    Session session(std::move(invocation.arguments));
    return invocation.command->run(session);
  } catch (const InputError& error) {
    return fail(kBadInput, error.what(), words);
  } catch (const Interrupted&) {
    // Everything is cleaned up. Dying of the signal lets a calling shell loop stop too.
    std::raise(interrupting_signal());
    return 128 + interrupting_signal();
  } catch (const std::system_error& error) {
    return fail(kJudgeError, HostError(error.what(), remedy_for(error.code().value())).what(),
                words);
  } catch (const std::exception& error) {
    return fail(kJudgeError, error.what(), words);
  }
}

}  // namespace

std::vector<Command> all_commands() {
  return {judge_command(),   watch_command(),    listen_command(),      run_command(),
          stress_command(),  grade_command(),    serve_command(),       merge_command(),
          publish_command(), similar_command(),  ci_command(),          audit_command(),
          add_command(),     problems_command(), new_command(),         tests_command(),
          doctor_command(),  cache_command(),    completions_command(), manual_command()};
}

}  // namespace grader::cli

int main(int argc, char** argv) {
  grader::cli::prepare_process();
  return grader::cli::run({argv + 1, argv + argc});
}
