// Checks and splits the options that the user gives for sbatch.
#pragma once

#include "base/text.hpp"

namespace grader::course {

// The arguments for sbatch. A value is what one would type after `sbatch`: "--partition=x", "--time
// 10" or "-p x --mem=4G". Throws InputError for a value that is not an option, or for an option
// that would keep us from controlling the job.
Strings sbatch_words(const Strings& values);

// What --clusters or -M says among those words; empty if neither is there.
std::string clusters_in(const Strings& words);

// "1-3,7" for --array, from ascending numbers.
std::string array_indices(const std::vector<std::size_t>& numbers);

}  // namespace grader::course
