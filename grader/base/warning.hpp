// Defines a warning, which is something that the user should know and that does not stop the work.
#pragma once

#include <functional>
#include <string>

namespace grader {

// As in an Error, the cause starts with the file and line if there is one.
struct Warning {
  std::string cause{}, remedy{};

  std::string text() const { return remedy.empty() ? cause : cause + "; " + remedy; }
};

using WarningSink = std::function<void(const Warning&)>;

// Passes each text on only the first time, and never two at once.
WarningSink each_once(std::function<void(const std::string&)> tell);

// While it lives, this thread's warnings go to `sink`. A job's workers use the sink of the thread
// that drives the job, so a sink must be safe to call from several threads.
class WarningScope {
 public:
  explicit WarningScope(const WarningSink& sink);
  explicit WarningScope(WarningSink&&) = delete;  // the sink must outlive the scope
  WarningScope(const WarningScope&) = delete;
  WarningScope& operator=(const WarningScope&) = delete;
  ~WarningScope();

  // The innermost scope's on this thread. Outside any scope, warnings go to the log.
  static const WarningSink& current();

 private:
  const WarningSink* outer_;
};

// The same warning may be given many times, such as once for each test.
void warn(std::string cause, std::string remedy = "");

}  // namespace grader
