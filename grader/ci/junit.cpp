#include "ci/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "ci/repo_text.hpp"

namespace grader::ci {
namespace {

struct JunitCase {
  std::string group{}, name{}, file{};
  std::string state{};  // the element that says why it did not pass
  std::string message{}, detail{};
  Duration time{0};
};

// XML cannot hold control characters or these two noncharacters, even as references.
std::string xml_text(std::string_view text, bool keep_lines = false) {
  return replace_all(replace_all(printable(text, keep_lines), "\xef\xbf\xbe", "\\u{fffe}"),
                     "\xef\xbf\xbf", "\\u{ffff}");
}

JunitCase junit_case_of(const CheckedSolution& solution, const std::string& prefix) {
  // JUnit has no warnings. A skipped case is the only kind that is shown without failing.
  constexpr std::array kStates = {"", "failure", "skipped", "error"};
  const auto& result = solution.result;
  JunitCase entry{.group = result.problem,
                  .name = result.file,
                  .file = prefix + result.file,
                  .state = kStates.at(static_cast<std::size_t>(solution.outcome))};
  for (const auto& test : result.tests) entry.time += test.wall;
  if (entry.state.empty()) return entry;
  entry.message = solution_headline(solution);
  entry.detail = solution_detail(solution, true);
  return entry;
}

std::vector<JunitCase> junit_cases_of(const RepoResults& results) {
  std::vector<JunitCase> cases;
  cases.reserve(results.solutions.size() + results.notices.size() + results.skipped.size());
  for (const auto& each : results.solutions) cases.push_back(junit_case_of(each, results.prefix));
  for (const auto& notice : results.notices) {
    if (notice.level == RepoNotice::Level::Notice) continue;
    cases.push_back({"notices", notice.title + (notice.file.empty() ? "" : ": " + notice.file),
                     notice.file.empty() ? "" : results.prefix + notice.file,
                     notice.level == RepoNotice::Level::Error ? "failure" : "skipped",
                     notice.message});
  }
  for (const auto& each : results.skipped) {
    cases.push_back({"skipped", each.file, results.prefix + each.file, "skipped", each.reason});
  }
  if (cases.empty()) cases.push_back({"grader", repo_tally(results)});
  return cases;
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_text(value).c_str();
}

void set_junit_time(pugi::xml_node node, Duration time) {
  set_attribute(node, "time", fmt::format("{:.3f}", in_seconds(time)));
}

void set_junit_totals(pugi::xml_node node, const std::vector<JunitCase>& cases, Duration time) {
  const auto count = [&](std::string_view state) {
    return std::to_string(std::count_if(cases.begin(), cases.end(),
                                        [&](const auto& each) { return each.state == state; }));
  };
  set_attribute(node, "name", "grader");
  set_attribute(node, "tests", std::to_string(cases.size()));
  set_attribute(node, "failures", count("failure"));
  set_attribute(node, "errors", count("error"));
  set_attribute(node, "skipped", count("skipped"));
  set_junit_time(node, time);
}

}  // namespace

std::string junit_xml(const RepoResults& results) {
  // GitLab refuses a report of 30 MB, and escaping can make a text five times as long.
  std::size_t room_for_details = 4 << 20;
  const auto cases = junit_cases_of(results);
  pugi::xml_document document;
  auto declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  auto suites = document.append_child("testsuites");
  auto suite = suites.append_child("testsuite");
  set_junit_totals(suites, cases, results.elapsed);
  set_junit_totals(suite, cases, results.elapsed);

  std::map<std::string, std::size_t> uses;
  for (const auto& each : cases) {
    const auto wanted = each.name.empty() ? "unnamed" : xml_text(each.name);
    auto name = wanted;
    while (!uses.try_emplace(name, 1).second) name = fmt::format("{} ({})", wanted, ++uses[wanted]);
    auto node = suite.append_child("testcase");
    // Jenkins reads what precedes a dot as a package.
    set_attribute(node, "classname", replace_all(each.group, ".", "_"));
    set_attribute(node, "name", name);
    if (!each.file.empty()) set_attribute(node, "file", each.file);
    set_junit_time(node, each.time);
    if (each.state.empty()) continue;

    auto detail = xml_text(each.detail, true);
    if (detail.size() > room_for_details) detail.clear();
    room_for_details -= detail.size();
    auto reason = node.append_child(each.state.c_str());
    set_attribute(reason, "message", each.message);
    reason.text() = (xml_text(each.message, true) + "\n" + detail).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ", pugi::format_default, pugi::encoding_utf8);
  return text.str();
}

}  // namespace grader::ci
