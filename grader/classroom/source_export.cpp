#include "classroom/source_export.hpp"

#include "classroom/entry.hpp"
#include "classroom/out_folder.hpp"
#include "model/file_names.hpp"

namespace grader {

void export_sources(const Intake& intake, const std::vector<ProblemSummary>& problems,
                    const Languages& languages, WrittenFiles& files) {
  const fs::path folder = OutFolder::kSources;
  files.remove(folder);
  make_private_folders(files.folder() / folder);
  const auto names = student_file_names(intake.students);
  for (const auto& handin : intake.handins) {
    if (!handin.ambiguity.empty()) continue;
    const auto place =
        folder / safe_file_name(problems[handin.problem].name) / names[handin.student];
    for (const auto& file : load_handin(handin, languages).files) {
      files.write((place / file.shown).lexically_normal(), file.text);
    }
  }
}

}  // namespace grader
