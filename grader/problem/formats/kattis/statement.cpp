#include "problem/formats/kattis/statement.hpp"

#include "base/encoding.hpp"
#include "engine/language/source.hpp"
#include "problem/formats/package_files.hpp"

namespace grader::problem::kattis {

fs::path statement_in(const fs::path& root) {
  std::vector<fs::path> candidates;
  for (const char* folder : {"statement", "problem_statement", ""}) {
    if (!is_within(real_path(root / folder), root)) continue;
    for (const char* stem : {"problem.en", "problem"}) {
      for (const char* type : {".md", ".tex", ".pdf", ".html", ".txt"}) {
        candidates.push_back(root / folder / (std::string(stem) + type));
      }
    }
    if (std::string_view(folder).empty()) continue;
    for (const auto& file : entries_of(root / folder)) {
      if (file.filename().native().starts_with("problem.")) candidates.push_back(file);
    }
  }
  for (const auto& file : candidates) {
    if (is_file(file) && is_within(real_path(file), root)) return file;
  }
  return {};
}

std::string title_in_statement(const fs::path& statement) {
  if (statement.extension() != ".tex") return {};
  const auto bytes = read_user_file(statement, "statement", engine::Source::kMaxTotalSize);
  const auto text = decode_text(bytes.view()).value_or("");
  for (const auto& [opening, closing] :
       {std::pair("plainproblemname:", '\n'), {"\\problemname{", '}'}}) {
    const auto at = text.find(opening);
    if (at == std::string::npos) continue;
    const auto rest = std::string_view(text).substr(at + std::string_view(opening).size(), 200);
    return std::string(trim(rest.substr(0, rest.find(closing))));
  }
  return {};
}

}  // namespace grader::problem::kattis
