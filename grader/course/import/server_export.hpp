// Takes in the work that came through `grader serve`, where each attempt has its own folder and is
// known to be for one problem.
#pragma once

#include "course/import/inventory.hpp"

namespace grader::course {

// What these files are for that problem. It is ambiguous if they hold no program. `work` must
// outlive the use of the result.
Submission take_attempt(const std::vector<Item>& items, std::size_t problem,
                        const engine::Languages& languages, const IntakeOptions& options,
                        const fs::path& work, std::vector<submission::SkippedFile>& skipped);

// False if the items are no export of a server. Throws InputError.
bool take_server_export(const std::vector<Item>& items, const engine::Languages& languages,
                        const IntakeOptions& options, const fs::path& work, Intake& intake);

}  // namespace grader::course
