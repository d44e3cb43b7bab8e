// Works out what each of a package's groups and tests is worth.
#pragma once

#include "problem/formats/kattis/settings.hpp"

namespace grader::problem::kattis {

// Reads 2025-09's max_score, score_aggregation and require_pass, of `secret` or a group in it.
void describe_scored_group(const Settings& settings, const ScoreNode& parent,
                           const std::vector<Group>& earlier, ScoreNode& node);
// Throws InputError if any of the three is set. `where` completes "… does not apply to".
void refuse_scores(const Settings& settings, const std::string& where);

// Once the tree is whole: works out every `best`, and the points of the problem's groups.
void compute_max_scores(const PackageFiles& files, const Metadata& metadata, ScoreTree& tree,
                        ProblemSpec& problem);

}  // namespace grader::problem::kattis
