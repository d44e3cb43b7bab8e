#include "classroom/source_export.hpp"

#include "base/temp_folder.hpp"
#include "classroom/entry.hpp"
#include "model/file_names.hpp"

namespace grader {

void export_sources(const Intake& intake, const std::vector<ProblemSummary>& problems,
                    const Languages& languages, const fs::path& folder) {
  remove_folder(folder);
  make_folders(folder);
  const auto names = student_file_names(intake.students);
  for (const auto& handin : intake.handins) {
    if (!handin.ambiguity.empty()) continue;
    const auto place =
        folder / safe_file_name(problems[handin.problem].name) / names[handin.student];
    for (const auto& file : load_handin(handin, languages).files) {
      write_file(place / file.shown, file.text);
    }
  }
}

}  // namespace grader
