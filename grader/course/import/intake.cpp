#include "course/import/intake.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "course/gradebook/student_finder.hpp"
#include "course/import/attempts.hpp"
#include "course/import/choose_submissions.hpp"
#include "course/import/course_layout.hpp"
#include "course/import/plain_layout.hpp"
#include "course/import/server_export.hpp"
#include "submission/file_names.hpp"
#include "submission/source_folder.hpp"

namespace grader::course {
namespace {

struct EnrolledStudent {
  Student student;
  std::vector<const Claim*> claims;
};

// Empty for the systems whose archives cannot be mistaken.
std::string how_it_was_read(CourseSystem system) {
  if (system == CourseSystem::Brightspace) {
    return "the names were read as Brightspace's, ID-NUMBER - STUDENT - TIME, and the latest time "
           "counts";
  }
  if (system == CourseSystem::Autolab) {
    return "the names were read as Autolab's, ADDRESS_VERSION_FILE, and the highest version counts";
  }
  return {};
}

std::vector<Claim> claim_all(const std::vector<Item>& items, const fs::path& submissions,
                             const problem::ProblemNames& names, const engine::Languages& languages,
                             Intake& intake) {
  Items all;
  all.reserve(items.size());
  for (const auto& item : items) all.push_back(&item);
  auto course = find_course_layout(all, names);
  intake.system = course.system;
  const bool exported = course.system != CourseSystem::None;
  // Beside an export, only a source can be a student's: one that the teacher added.
  Items rest;
  for (const Item* item : course.others) {
    if (!exported || item->is_source || submission::is_header_name(item->name, languages)) {
      rest.push_back(item);
    } else {
      course.claims.push_back({.item = item});
    }
  }
  const auto title =
      submission::split_extension(decode_file_name(real_path(submissions).filename().native()));
  auto plain = find_plain_layout(rest, title.stem, names, languages);
  if (!exported && plain.classroom) intake.system = CourseSystem::Classroom;
  if (const auto reading = exported ? how_it_was_read(course.system) : plain.reading;
      !reading.empty()) {
    intake.warnings.push_back(reading + "; check the students' names");
  }
  std::set<std::string> ids;
  for (const auto& claim : course.claims) ids.insert(claim.key);
  for (auto& claim : plain.claims) {
    if (exported && !claim.key.empty()) {
      claim.note =
          claim.entry + " is not named as the course system names files; it has its own row";
      if (ids.contains(claim.key)) claim.key += "/";
    }
    course.claims.push_back(std::move(claim));
  }
  return std::move(course.claims);
}

std::vector<EnrolledStudent> enrol(const std::vector<Claim>& claims, Intake& intake) {
  std::map<std::string, EnrolledStudent> by_key;
  std::set<std::string> warnings;
  for (const auto& claim : claims) {
    if (!claim.note.empty()) warnings.insert(claim.note);
    if (claim.key.empty()) {
      const auto& item = *claim.item;
      const auto* reason = item.is_source ? "it is in no student's folder" : "not a source file";
      intake.skipped.push_back({item.name, item.refusal.empty() ? reason : item.refusal, ""});
      continue;
    }
    auto& [student, own] = by_key[claim.key];
    student.key = claim.key;
    student.id = claim.id;
    if (student.name.empty()) student.name = claim.name;
    student.entries.push_back(claim.entry);
    own.push_back(&claim);
  }
  intake.warnings.insert(intake.warnings.end(), warnings.begin(), warnings.end());
  std::vector<EnrolledStudent> roll;
  roll.reserve(by_key.size());
  for (auto& [key, one] : by_key) {
    if (one.student.name.empty()) one.student.name = key;
    auto& entries = one.student.entries;
    std::sort(entries.begin(), entries.end());
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    roll.push_back(std::move(one));
  }
  std::stable_sort(roll.begin(), roll.end(),
                   [](const EnrolledStudent& a, const EnrolledStudent& b) {
                     return natural_less(lower(a.student.name), lower(b.student.name));
                   });
  return roll;
}

// Each becomes the latest attempt of the student of that name, or else a new student's.
void claim_added(const engine::Languages& languages, const IntakeOptions& options,
                 const fs::path& work, std::deque<Item>& items, std::vector<Claim>& claims,
                 Intake& intake) {
  Intake unused;
  const auto students = students_of(enrol(claims, unused));
  const StudentFinder finder(students);
  for (const auto& [node, path] : options.assignment->added) {
    const auto& name = node.key();
    const Student student = finder.called(name).empty()
                                ? Student{name, name}
                                : students[finder.find(name, "", node.place())];
    std::vector<Item> own{{.name = path.filename(),
                           .path = {path.filename()},
                           .file = real_path(path),
                           .is_source = true}};
    if (is_folder(path) || submission::language_of_code(path, languages) == nullptr) {
      const auto folder = work / ("added-" + std::to_string(items.size()));
      make_folders(folder);
      own = list_submissions(path, languages, options, folder, intake.warnings);
    }
    for (auto& item : own) {
      item.name.insert(0, name + " (added)/");
      const Item& kept = items.emplace_back(std::move(item));
      claims.push_back({.item = &kept,
                        .key = student.key,
                        .name = student.name,
                        .id = student.id,
                        .entry = name + " (added)",
                        .own = join(kept.path, "/"),
                        .attempt = kAddedAttempt});
    }
  }
}

}  // namespace

void IntakeOptions::add(const problem::ProblemSpec& problem) {
  problems.push_back(problem.summary());
  excluded.push_back(problem.location);
  included.push_back(problem.included);
  submit.push_back(problem.coursework.submit);
}

Intake take_in(const fs::path& submissions, const engine::Languages& languages,
               const IntakeOptions& options, const fs::path& work) {
  const problem::ProblemNames names(options.problems);
  Intake intake;
  const auto items = list_submissions(submissions, languages, options, work, intake.warnings);
  if (take_server_export(items, languages, options, work, intake)) return intake;
  auto claims = options.is_one_student ? claim_for_sole_student(items)
                                       : claim_all(items, submissions, names, languages, intake);
  std::deque<Item> added;
  if (options.assignment != nullptr && !options.is_one_student)
    claim_added(languages, options, work, added, claims, intake);
  auto roll = enrol(claims, intake);
  if (roll.empty() && options.is_one_student) roll.push_back({{kSoleStudent, kSoleStudent}, {}});
  if (roll.empty()) {
    const auto example = intake.skipped.empty() ? ""
                                                : " (" + printable(intake.skipped[0].file) + ": " +
                                                      intake.skipped[0].reason + ")";
    throw InputError(submissions.string() + " holds no submissions" + example +
                     "; give the course system's archive, or a folder with a file or a folder for "
                     "each student");
  }
  Choosing setting{languages, options, names, work / "programs"};
  for (const auto& included : options.included) setting.drivers.emplace_back(included, languages);
  setting.drivers.resize(options.problems.size(), Driver({}, languages));
  intake.students = students_of(roll);
  std::optional<Attempts> attempts;
  if (options.assignment != nullptr) {
    attempts.emplace(intake.students, setting, intake);
    intake.scheme = options.assignment->scheme;
  }
  for (std::size_t i = 0; i < roll.size(); ++i) {
    throw_if_interrupted();
    if (attempts) {
      attempts->choose(i, roll[i].claims);
    } else {
      choose_submissions(i, roll[i].claims, setting, intake);
    }
  }
  if (attempts) attempts->warn_of_missing_times();
  std::stable_sort(intake.skipped.begin(), intake.skipped.end(),
                   [](const submission::SkippedFile& a, const submission::SkippedFile& b) {
                     return a.file < b.file;
                   });
  return intake;
}

}  // namespace grader::course
