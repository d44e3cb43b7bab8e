#include <fmt/format.h>

#include "base/warning.hpp"
#include "cli/session.hpp"
#include "course/entry.hpp"
#include "course/similarity/similarity.hpp"
#include "course/similarity/starter.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::cli {
namespace {

struct Compared {
  std::string student, file;
  bool is_earlier = false;
};

void add_class(Session& session, const fs::path& path, bool is_earlier,
               course::Similarity& similarity, std::vector<Compared>& compared) {
  const TempFolder work;
  course::IntakeOptions options{.problems = {{.name = "similar"}},
                                .encoding = session.named_encoding()};
  options.joins_rivals = true;
  const auto intake = course::take_in(path, session.languages(), options, work.path());
  for (const auto& warning : intake.warnings) warn(warning);
  std::map<std::string, std::size_t> bearers;
  for (const auto& student : intake.students) ++bearers[student.name];
  for (auto submission : intake.submissions) {
    const auto& student = intake.students[submission.student];
    const auto name =
        bearers[student.name] > 1 ? student.name + " (" + student.key + ")" : student.name;
    if (!submission.ambiguity.empty()) {
      warn(fmt::format("{} is left out: {}", name, submission.ambiguity));
      continue;
    }
    submission.encoding = {options.encoding};
    course::Similarity::Files files;
    for (auto& file : course::load_submission(submission).files) {
      if (file.kind != engine::FileKind::Data) files.push_back({file.name, std::move(file.text)});
    }
    similarity.add(files, is_earlier);
    compared.push_back({name, submission.file, is_earlier});
  }
}

std::string similar_json(const course::Similarity& similarity,
                         const std::vector<Compared>& compared) {
  using namespace judge::json;
  constexpr std::size_t kMostPairs = 20'000;
  const auto pair_fields = [&](const course::SimilarPair& pair) -> Json {
    return {{"a", compared[pair.a].student},
            {"b", compared[pair.b].student},
            {"similarity", std::round(pair.similarity * 1e4) / 1e4},
            {"a_file", compared[pair.a].file},
            {"b_file", compared[pair.b].file},
            {"earlier", compared[pair.b].is_earlier},
            {"too_short", similarity.is_too_short(pair.a) || similarity.is_too_short(pair.b)}};
  };
  return document({{"programs", compared.size()},
                   {"pairs", list_of(similarity.pairs(kMostPairs), pair_fields)}});
}

std::string similar_text(const course::Similarity& similarity,
                         const std::vector<Compared>& compared) {
  constexpr std::size_t kMostShown = 30;
  std::vector<Strings> rows;
  for (const auto& [a, b, share] : similarity.pairs(kMostShown)) {
    rows.push_back(
        {fmt::format("{:3.0f}%", std::floor(share * 100 + 1e-6)), printable(compared[a].student),
         printable(compared[b].student) + (compared[b].is_earlier ? " (earlier)" : ""),
         similarity.is_too_short(a) || similarity.is_too_short(b) ? "too short to tell" : ""});
  }
  return fmt::format("Compared {}. {}\n{}", count_of(compared.size(), "program"),
                     rows.empty()
                         ? "No two share any code but what all have; they may be too short to tell."
                         : "Read a pair's code before you conclude anything.",
                     table(rows, "  "));
}

ExitCode run_similar(Session& session) {
  const auto& arguments = session.arguments;
  course::Similarity similarity(
      course::read_starter(arguments.has("--starter") ? arguments.at("--starter") : ""));
  std::vector<Compared> compared;
  add_class(session, arguments.at("SUBMISSIONS"), false, similarity, compared);
  for (const auto& path : arguments.all("--earlier"))
    add_class(session, path, true, similarity, compared);
  session.print(session.json ? similar_json(similarity, compared)
                             : similar_text(similarity, compared));
  return kSuccess;
}

}  // namespace

Command similar_command() {
  using enum Parameter::Kind;
  return {"similar",
          "Rank pairs of students by how much code they share",
          "grader similar submissions.zip --starter starter",
          {{Positional, "SUBMISSIONS", "", "The course system's archive, or a folder"},
           {Option, "--starter", "DIR", "The code that all were given, which is left out"},
           {Options, "--earlier", "DIR", "An earlier year's submissions; may be repeated"},
           encoding_parameter()},
          run_similar};
}

}  // namespace grader::cli
