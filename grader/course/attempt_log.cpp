#include "course/attempt_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "course/safe_names.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::course {
namespace {

using LogJson = judge::json::Json;

constexpr int kLogFormat = 1;

LogJson encode_log(const AttemptLog& log) {
  const auto attempt = [](const LoggedAttempt& each) {
    return LogJson{{"id", each.id}, {"problem", each.problem}, {"arrived", each.arrived}};
  };
  const auto review = [](const LoggedReview& each) {
    return LogJson{{"part", each.part},
                   {"points", judge::json::score_field(each.points)},
                   {"comment", each.comment},
                   {"private_note", each.private_note}};
  };
  return {{"key", log.student.key},
          {"name", log.student.name},
          {"id", log.student.id},
          {"folder", log.folder},
          {"extension", log.extension ? LogJson(*log.extension) : LogJson()},
          {"attempts", judge::json::list_of(log.attempts, attempt)},
          {"reviews", judge::json::list_of(log.reviews, review)}};
}

std::int64_t seconds_in(const nlohmann::json& value) {
  constexpr std::int64_t kLatest = 100'000'000'000;
  if (value.is_number_unsigned() && value.get<std::uint64_t>() < kLatest) return value;
  throw InputError(std::string(kAttemptLogFile) + " holds an impossible time",
                   "download the submissions again");
}

AttemptLog decode_log(const nlohmann::json& fields) {
  AttemptLog log{{fields.at("key"), fields.at("name"), fields.at("id")}, fields.at("folder")};
  log.student.entries = {log.folder};
  if (!fields.at("extension").is_null()) log.extension = seconds_in(fields["extension"]);
  for (const auto& each : fields.at("attempts"))
    log.attempts.push_back(
        {seconds_in(each.at("id")), each.at("problem"), seconds_in(each.at("arrived"))});
  for (const auto& each : fields.at("reviews")) {
    log.reviews.push_back({each.at("part"), {}, each.at("comment"), each.at("private_note")});
    if (!each.at("points").is_null()) log.reviews.back().points = each["points"].get<double>();
  }
  return log;
}

}  // namespace

std::string AttemptLog::folder_of(const LoggedAttempt& attempt) const {
  return fmt::format("{}/{:07}-{}/", folder, attempt.id, safe_file_name(attempt.problem));
}

std::optional<Lateness> AttemptLog::lateness_of(UnixTime arrived, const AssignmentFile& assignment,
                                                WallTime listed_extension) const {
  if (!assignment.deadline) return std::nullopt;
  return assignment.deadline->of(wall_time_of(arrived, assignment.timezone),
                                 extension.value_or(listed_extension));
}

std::vector<CountingAttempt> AttemptLog::counting_attempts(const std::string& problem,
                                                           const AssignmentFile& assignment,
                                                           WallTime listed_extension) const {
  std::vector<CountingAttempt> counting;
  for (const auto& attempt : attempts) {
    if (attempt.problem == problem)
      counting.push_back({&attempt, lateness_of(attempt.arrived, assignment, listed_extension)});
  }
  std::ranges::reverse(counting);
  const auto is_too_late = [](const CountingAttempt& each) {
    return each.lateness && each.lateness->is_past_cutoff;
  };
  if (!std::ranges::all_of(counting, is_too_late)) std::erase_if(counting, is_too_late);
  if (!assignment.takes_best && !counting.empty()) counting.resize(1);
  for (std::size_t i = 1; i < counting.size(); ++i) counting[i].is_earlier = true;
  return counting;
}

std::vector<Review> AttemptLog::reviews_for(const std::vector<ManualPart>& parts,
                                            Strings& warnings) const {
  std::vector<Review> fitting;
  for (const auto& [name, points, comment, private_note] : reviews) {
    auto& review = fitting.emplace_back(Review{.comment = comment, .private_note = private_note});
    const auto part = std::ranges::find(parts, name, &ManualPart::name);
    if (part != parts.end()) review.part = part - parts.begin();
    if (!points) continue;
    if (part != parts.end() && std::abs(*points) <= part->points) {
      review.points = points;
    } else {
      warnings.push_back(fmt::format(
          "the {:g} points that {} got for {} do not count, since the assignment no longer has "
          "that many for it; review it again",
          *points, printable(student.name), quote(name)));
    }
  }
  return fitting;
}

std::vector<ManualPart> review_parts(const std::vector<problem::ProblemSummary>& problems,
                                     const MarkingScheme& scheme) {
  std::vector<ManualPart> parts;
  parts.reserve(problems.size() + scheme.manual.size());
  for (std::size_t i = 0; i < problems.size(); ++i)
    parts.push_back({problems[i].name, scheme.points.at(i)});
  parts.insert(parts.end(), scheme.manual.begin(), scheme.manual.end());
  return parts;
}

std::string encode_attempt_logs(const std::vector<AttemptLog>& logs) {
  return judge::json::json_text(
      {{"format", kLogFormat}, {"students", judge::json::list_of(logs, encode_log)}}, 1);
}

std::vector<AttemptLog> decode_attempt_logs(std::string_view text) {
  try {
    const auto root = nlohmann::json::parse(text);
    if (!root.at("format").is_number() || root["format"] != kLogFormat)
      throw InputError(std::string(kAttemptLogFile) + " has a later format", "upgrade the grader");
    std::vector<AttemptLog> logs;
    std::set<std::string> keys;
    for (const auto& fields : root.at("students")) {
      if (!keys.insert(logs.emplace_back(decode_log(fields)).student.key).second)
        throw InputError(std::string(kAttemptLogFile) + " lists a student twice",
                         "download the submissions again");
    }
    return logs;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{} is damaged ({})", kAttemptLogFile, cut(error.what(), 200)),
                     "download the submissions again");
  }
}

}  // namespace grader::course
