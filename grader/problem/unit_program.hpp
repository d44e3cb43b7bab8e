// Makes a program of a student's files, one file of unit tests and the framework's `main`.
//
// That `main` runs the one case that kCaseFile names on its second line. The first line is a word
// that it repeats in kReportFile once the case is over, followed by how it went. So a program
// cannot pass by printing, or by exiting early.
#pragma once

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

constexpr const char* kCaseFile = ".unit-case";
constexpr const char* kReportFile = ".unit-report";
// What any other `main` is called there.
constexpr const char* kUnusedMain = "grader_unused_main";

// The source as it is compiled for that test. Throws JudgeError if the framework is not installed.
engine::Source source_for(engine::Job& job, const ProblemSpec& problem, engine::Source source,
                          const TestSetup& setup);

// All the forms in which it is compiled: one for each file of unit tests, or else just one.
std::vector<engine::Source> sources_for(engine::Job& job, const ProblemSpec& problem,
                                        const engine::Source& source);

}  // namespace grader::problem
