#include "course/assignment_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/units.hpp"
#include "course/gradebook/student_finder.hpp"

namespace grader::course {
namespace {

std::vector<Yaml> entries_under(const Yaml& root, std::string_view key) {
  const auto node = root.find(key);
  return node ? node->entries() : std::vector<Yaml>();
}

std::optional<std::size_t> count_under(const Yaml& root, std::string_view key, int least) {
  const auto node = root.find(key);
  if (!node) return std::nullopt;
  if (!is_number(node->text()) || node->number() < least || node->number() > 1e6)
    node->fail(fmt::format("write a whole number from {} to 1000000", least));
  return static_cast<std::size_t>(node->number());
}

double parse_share(const std::string& text) {
  const auto percent = text.ends_with('%')
                           ? parse_number(trim(std::string_view(text).substr(0, text.size() - 1)))
                           : std::nullopt;
  if (percent && *percent <= 100) return *percent / 100;
  throw InputError(quote(text) + " is no share of the points", "write it with its sign, as 10%");
}

WallTime span_after(const Yaml& node, WallTime due) {
  return node.as([&](const std::string& text) { return parse_span_after(text, due); });
}

void read_deadline(const Yaml& root, AssignmentFile& assignment) {
  const auto zone = root.find("timezone");
  const auto opens = root.find("opens");
  assignment.timezone = zone ? zone->as(parse_timezone) : "";
  Deadline deadline{.timezone = assignment.timezone};
  if (opens) assignment.opens = opens->as(parse_opening_time);
  if (!root.find("due")) {
    for (const char* key : {"late", "extensions"}) {
      if (root.find(key)) root.at(key).fail("this needs a deadline; add `due: 2027-03-02 23:59`");
    }
    return;
  }
  deadline.due = root.at("due").as(parse_wall_time);
  if (assignment.opens > deadline.due)
    root.at("due").fail("this is before `opens`; correct one of the two");
  if (const auto late = root.find("late")) {
    late->allow_keys({"per_day", "cutoff"});
    if (const auto node = late->find("per_day")) deadline.per_day = node->as(parse_share);
    if (const auto node = late->find("cutoff")) deadline.cutoff = span_after(*node, deadline.due);
  }
  for (const auto& entry : entries_under(root, "extensions"))
    assignment.extensions.push_back({entry, span_after(entry, deadline.due)});
  assignment.deadline = deadline;
}

}  // namespace

std::map<std::size_t, WallTime> AssignmentFile::extensions_of(
    const std::vector<Student>& students) const {
  const StudentFinder finder(students);
  std::map<std::size_t, WallTime> spans;
  for (const auto& [node, span] : extensions) {
    if (!spans.emplace(finder.find(node.key(), "", node.place()), span).second)
      node.fail("this student has two extensions; remove one");
  }
  return spans;
}

void AssignmentFile::require_fit_for_server() const {
  if (added.empty() && chosen.empty()) return;
  (added.empty() ? chosen.front().node : added.front().node)
      .fail(
          "`added` and `chosen` do not apply to work that is handed in through `grader serve`; "
          "remove them, and submit the files on the student's page there");
}

std::optional<AssignmentFile> load_assignment(const std::string& name) {
  const fs::path file = name;
  if (!is_file(file) || !contains({".yaml", ".yml"}, lower(file.extension().native())))
    return std::nullopt;
  const auto root = Yaml::load(file);
  if (!root.is_mapping() || root.find("time_limit") || root.find("name")) return std::nullopt;
  root.require_format(1);
  root.allow_keys({"format", "title", "problems", "manual", "opens", "due", "timezone", "late",
                   "extensions", "attempt", "max_attempts", "max_examples", "chosen", "added"});
  const auto beside = [&](const std::string& path) {
    return (file.parent_path() / replace_all(path, "\\", "/")).lexically_normal();
  };
  AssignmentFile assignment{.scheme = {root.text_or("title", file.stem())}};
  for (const auto& entry : root.at("problems").entries()) {
    assignment.problems.push_back(is_taken(beside(entry.key())) ? beside(entry.key()).string()
                                                                : entry.key());
    assignment.scheme.points.push_back(entry.number());
    if (entry.number() <= 0) entry.fail("give the problem more than 0 points, or leave it out");
  }
  if (assignment.problems.empty()) root.at("problems").fail("list at least one, as `castle: 60`");
  for (const auto& entry : entries_under(root, "manual"))
    assignment.scheme.manual.push_back({entry.key(), entry.number()});
  read_deadline(root, assignment);
  const auto attempt = lower(root.text_or("attempt", "last"));
  if (!contains({"last", "best"}, attempt)) root.at("attempt").fail("write last or best");
  assignment.takes_best = attempt == "best";
  assignment.max_attempts = count_under(root, "max_attempts", 1).value_or(assignment.max_attempts);
  assignment.max_examples = count_under(root, "max_examples", 0).value_or(assignment.max_examples);
  for (const auto& entry : entries_under(root, "chosen"))
    assignment.chosen.push_back({entry, entry.texts()});
  for (const auto& entry : entries_under(root, "added")) {
    const auto path = beside(entry.text());
    if (!is_taken(path))
      entry.fail(path.string() + " does not exist; fix the name" + suggest_path(path));
    assignment.added.push_back({entry, path});
  }
  return assignment;
}

}  // namespace grader::course
