// What a course asks of a program besides its output.
#pragma once

#include <array>
#include <vector>

#include "engine/language/source.hpp"

namespace grader::problem {

enum class Framework { GoogleTest, Catch2, Doctest };

struct UnitFile {
  // The file of tests and then the headers beside it that it includes, ready to be compiled.
  std::vector<engine::SourceFile> files{};
  bool is_public = false;
};

struct UnitCase {
  std::size_t file = 0;
  std::string filter{};  // selects it, in its framework's syntax
};

struct QualityRule {
  enum class Check { NoLeaks, NoWarnings, Forbid };
  static constexpr std::array kNames = {"no_leaks", "no_warnings", "forbid"};

  Check check = Check::NoLeaks;
  double points = 0;  // out of 100
  Strings names{};

  std::string name() const { return kNames.at(static_cast<std::size_t>(check)); }
};

struct Coursework {
  Strings languages{};  // if not empty, others are refused
  Strings flags{};
  Strings submit{};  // if not empty, the only sources that are taken from a submission
  Framework framework = Framework::GoogleTest;
  std::vector<UnitFile> unit_files{};  // the public ones first
  std::vector<QualityRule> quality{};
  fs::path starter{};  // the folder of files that students begin with
};

}  // namespace grader::problem
