// A problem's statement, as a page shows it.
#pragma once

#include <functional>

#include "problem/spec.hpp"

namespace grader::server {

struct Statement {
  // Safe to put in a page. It reaches `files[N]` as "PROBLEM/files/N", and has each formula's TeX
  // in an <x-equation>.
  std::string html{};
  std::vector<fs::path> files{};  // its images, or only the PDF
  bool is_pdf = false;
  fs::path source{};
};

// Throws InputError.
Statement statement_of(const problem::ProblemSpec& problem);

// HTML in it stays text, and comments are left out. `image_url` gives the address of an image that
// it names, or nothing.
std::string markdown_to_html(const std::string& markdown,
                             const std::function<std::string(const std::string&)>& image_url);
// Only the commands that statements commonly use. Comments are left out.
std::string latex_to_markdown(std::string latex);

// By its extension. Empty for a file that no statement shows.
std::string media_type_of(const fs::path& file);

}  // namespace grader::server
