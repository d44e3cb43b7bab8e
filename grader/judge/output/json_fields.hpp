// Builds the parts that several JSON documents share.
#pragma once

#include <nlohmann/json.hpp>

#include "base/shard.hpp"
#include "judge/results.hpp"
#include "submission/skipped_file.hpp"

namespace grader::judge::json {

using Json = nlohmann::ordered_json;

// Valid UTF-8, whatever bytes the value holds. With an `indent` of -1, on one line.
std::string json_text(const Json& value, int indent);
// `fields`, after the schema's version.
std::string document(const Json& fields);

Json number(double value);                      // 100, not 100.0
Json score_field(std::optional<double> score);  // null if there is none

template <typename Item, typename Convert>
Json list_of(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json usage_fields(const TestResult& test);
Json test_fields(const TestResult& test);
Json verdict_fields(const SubmissionResult& result);
Json submission_fields(const SubmissionResult& result);
Json problem_fields(const problem::ProblemSummary& problem);
Json skipped_fields(const submission::SkippedFile& file);
Json shard_fields(Shard shard);

}  // namespace grader::judge::json
