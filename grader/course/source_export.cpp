#include "course/source_export.hpp"

#include "course/entry.hpp"
#include "course/out_folder.hpp"
#include "course/safe_names.hpp"

namespace grader::course {

void export_sources(const Intake& intake, const std::vector<problem::ProblemSummary>& problems,
                    WrittenFiles& files) {
  const fs::path folder = OutFolder::kSources;
  const auto names = student_file_names(intake.students);
  // Twice, since a class's sources need not fit in memory.
  const auto for_each_file = [&](const auto& use) {
    for (const auto& submission : intake.submissions) {
      if (!submission.ambiguity.empty() || submission.is_earlier) continue;
      const auto place =
          folder / safe_file_name(problems[submission.problem].name) / names[submission.student];
      for (const auto& file : load_submission(submission).files) {
        use((place / file.shown).lexically_normal(), file.text);
      }
    }
  };
  std::set<fs::path> current;
  for_each_file([&](const fs::path& name, std::string_view /*unused*/) { current.insert(name); });
  files.remove(folder, current);
  make_private_folders(files.folder() / folder);
  for_each_file([&](const fs::path& name, std::string_view text) { files.write(name, text); });
}

}  // namespace grader::course
