// What the tests of intake share.
#pragma once

#include "base/archive/zip_writer.hpp"
#include "base/testing.hpp"
#include "course/import/intake.hpp"
#include "submission/load.hpp"

namespace grader::course {

class Importing : public InFolder {
 protected:
  struct File {
    File(const char* path) : name(path) {}
    File(std::string path) : name(std::move(path)) {}
    File(std::string path, std::string bytes) : name(std::move(path)), text(std::move(bytes)) {}
    std::string name;
    std::optional<std::string> text{};  // by default, a program unlike any other
  };
  using Files = std::vector<File>;

  std::string bytes_of(const File& file) {
    if (file.text) return *file.text;
    const auto number = std::to_string(++count_);
    if (file.name.ends_with(".py")) return "print(" + number + ")\n";
    if (file.name.ends_with(".h")) return "int h" + number + "();\n";
    if (!file.name.ends_with(".java")) return "int main() { return " + number + "; }\n";
    return "public class Main { public static void main(String[] a) { int n = " + number + "; } }";
  }

  fs::path fresh() { return path() / std::to_string(++count_); }

  fs::path folder(const Files& files) {
    auto top = fresh() / "class";
    for (const auto& file : files) write_file(top / file.name, bytes_of(file));
    return top;
  }

  fs::path zip(const Files& files) {
    auto archive = fresh() / "class.zip";
    make_folders(archive.parent_path());
    ZipWriter writer(archive);
    for (const auto& file : files) writer.add(file.name, bytes_of(file));
    writer.finish();
    return archive;
  }
  std::string zipped(const Files& files) { return text_of(zip(files)); }

  void grade_two_problems() {
    options.problems.push_back({.name = "taxicab", .aliases = {"3053"}});
  }

  // A line for each student: "key=name: problem file, problem ?", with "?" for an ambiguity.
  Strings take(const fs::path& submissions) {
    intake = take_in(submissions, languages(), options, fresh());
    Strings rows;
    rows.reserve(intake.students.size());
    for (const auto& student : intake.students) {
      rows.push_back(student.key + (student.name == student.key ? "" : "=" + student.name) + ":");
    }
    for (const auto& submission : intake.submissions) {
      rows[submission.student] +=
          (options.problems.size() > 1 ? " " + options.problems[submission.problem].name + " "
                                       : " ") +
          (submission.ambiguity.empty() ? submission.file : "?");
    }
    return rows;
  }

  // The same from a folder and from a zip.
  Strings take_both(const Files& files) {
    auto rows = take(folder(files));
    EXPECT_EQ(take(zip(files)), rows);
    return rows;
  }

  std::string reason(const std::string& file) const {
    for (const auto& skipped : intake.skipped) {
      if (skipped.file == file) return skipped.reason;
    }
    return "(not skipped)";
  }

  // The files that the compiler would see.
  Strings loaded(std::size_t index = 0) const {
    const auto& submission = intake.submissions.at(index);
    EXPECT_EQ(submission.ambiguity, "");
    Strings names;
    for (const auto& file :
         submission::load_source(submission.program, {.language = submission.language}).files) {
      names.push_back(file.shown);
    }
    std::sort(names.begin(), names.end());
    return names;
  }

  static const engine::Languages& languages() {
    static const engine::Languages kLanguages({GRADER_SOURCE_FOLDER "/config/languages.yaml"});
    return kLanguages;
  }

  IntakeOptions options{.problems = {{.name = "castle", .aliases = {"2234", "성곽"}}}};
  Intake intake;

 private:
  std::size_t count_ = 0;
};

}  // namespace grader::course
