// Writes results as one JSON document, which is valid UTF-8 whatever bytes a program printed.
#pragma once

#include "engine/host_check.hpp"
#include "judge/new_tests.hpp"
#include "problem/collection.hpp"
#include "stress/stress_result.hpp"

namespace grader {

struct CollectionSize {
  std::string folder;
  std::size_t problems = 0;
};
std::string problems_json(const std::vector<problem::ProblemSummary>& own,
                          const problem::Collections::Matches& listed,
                          const std::vector<CollectionSize>& collections);
std::string collection_json(const char* action, const CollectionSize& collection);
std::string judge_json(const std::vector<problem::ProblemSummary>& problems,
                       const std::vector<judge::SubmissionResult>& results);
std::string run_json(const judge::SingleRunResult& result);
std::string tests_json(const std::string& problem, const std::vector<judge::WrittenTest>& tests);
std::string stress_json(const stress::StressResult& result);
std::string add_json(const std::string& problem, const judge::SavedTest& saved);
std::string new_json(const std::string& problem, const Strings& files);
std::string doctor_json(const std::vector<engine::HostCheck>& checks, bool works);
std::string cache_json(const std::string& folder, std::size_t entries, Bytes size);
// One of these documents on a single line, for a command that prints many.
std::string on_one_line(const std::string& document);
std::string event_json(const char* event, const std::map<std::string, std::string>& fields);
std::string error_json(int exit_code, const std::string& message);

}  // namespace grader
