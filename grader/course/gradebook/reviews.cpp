#include "course/gradebook/reviews.hpp"

#include <fmt/format.h>

#include <map>

#include "base/error.hpp"
#include "course/gradebook/cells.hpp"
#include "course/gradebook/layout.hpp"
#include "course/gradebook/names.hpp"
#include "course/gradebook/sheet.hpp"
#include "course/gradebook/student_finder.hpp"

namespace grader::course {
namespace {

struct ReviewColumns {
  std::size_t student, id, part, points, comment, note;

  explicit ReviewColumns(const SheetRow& header)
      : student(column_titled(header, {"student", "name", "studentname"})),
        id(column_titled(header, {"studentid", "id"})),
        part(column_titled(header, {"part", "problem"})),
        points(
            column_titled(header, {"points", "point", "pts", "score", "mark", "marks", "grade"})),
        comment(column_titled(header, {"comment", "comments"})),
        note(column_titled(header, {"privatenote", "privatenotes"})) {}

  bool suffice() const {
    return (student != kNoColumn || id != kNoColumn) &&
           (points != kNoColumn || comment != kNoColumn);
  }
};

class ReviewReader {
 public:
  explicit ReviewReader(ClassResults& results)
      : results_(results), scheme_(results.marking_scheme()), finder_(results) {
    for (const auto& problem : results.problems) parts_.push_back(problem.summary);
    for (const auto& part : scheme_.manual) parts_.push_back({.name = part.name});
    for (std::size_t i = 0; i < results.students.size(); ++i) {
      for (const auto& review : results.students[i].reviews) {
        if (review.part && review.points)
          given_[{i, *review.part}] = {*review.points, {"the review on the server"}};
      }
    }
  }

  void read(const Sheet& sheet) {
    if (!sheet.header && sheet.titles.empty()) return;
    if (!sheet.header) {
      throw InputError(sheet.name + ":1: the header is missing",
                       "start with the line student,part,points,comment,private_note");
    }
    const ReviewColumns columns(*sheet.header);
    for (const auto& row : sheet.titles) {
      if (number_in(row.at(columns.points)))
        throw InputError(sheet.place(row) + ": this row is above the header", "move it below");
    }
    for (const auto& row : sheet.rows) {
      if (ReviewColumns(row).suffice()) continue;
      // The cells after a stray comma would move, and a private note might become a comment.
      if (row.width() > sheet.header->width()) {
        throw InputError(sheet.place(row) + ": there are more cells than the header has titles",
                         fmt::format("put text that holds a \"{}\" in quotes", sheet.separator));
      }
      if (sheet.separator == ',' && is_number(row.at(columns.points)) &&
          is_number(row.at(columns.points + 1))) {
        throw InputError(sheet.place(row) + ": the points may have a decimal comma",
                         "write them with a point, as 7.5 or 7.0");
      }
      add(row, columns, sheet.place(row));
    }
  }

 private:
  std::size_t part_called(const std::string& name, const std::string& place) const {
    if (!name.empty()) return problem_called(name, parts_, place);
    if (parts_.size() == 1 || scheme_.manual.size() == 1) return parts_.size() - 1;
    throw InputError(place + ": the part is missing", "say which one these points are for");
  }

  void add(const SheetRow& row, const ReviewColumns& columns, const std::string& place) {
    const auto& written = row.at(columns.points);
    Review review{.comment = row.at(columns.comment), .private_note = row.at(columns.note)};
    if (written.empty() && review.comment.empty() && review.private_note.empty()) return;
    if (row.at(columns.student).empty() && row.at(columns.id).empty())
      throw InputError(place + ": the student is missing",
                       "give a name or an id from gradebook.csv");
    const auto student = finder_.find(row.at(columns.student), row.at(columns.id), place);
    if (!written.empty() || !row.at(columns.part).empty())
      review.part = part_called(row.at(columns.part), place);
    if (!written.empty()) {
      try {
        review.points = parse_points(written);
      } catch (const InputError& error) {
        throw InputError(place + ": " + error.what());
      }
      require_within_maximum(student, review.part.value_or(0), *review.points, place);
    }
    results_.students[student].reviews.push_back(std::move(review));
  }

  void require_within_maximum(std::size_t student, std::size_t part, double points,
                              const std::string& place) {
    const auto problems = scheme_.points.size();
    const double most =
        part < problems ? scheme_.points[part] : scheme_.manual[part - problems].points;
    auto& [sum, places] = given_[{student, part}];
    sum += points;
    if (std::abs(sum) > most + 1e-9) {
      throw InputError(fmt::format("{}: this makes {:g} points for {}{}, which is out of {:g}",
                                   place, sum, quote(parts_[part].name),
                                   places.empty() ? "" : " with " + join(places, " and "), most),
                       "lower them");
    }
    places.push_back(place);
  }

  ClassResults& results_;
  const MarkingScheme scheme_;
  const StudentFinder finder_;
  std::vector<problem::ProblemSummary> parts_;  // the problems, and then the manual parts
  std::map<std::pair<std::size_t, std::size_t>, std::pair<double, Strings>> given_;
};

}  // namespace

double parse_points(const std::string& text) {
  const auto plain = replace_all(text, "−", "-");
  const auto size =
      number_in(plain.substr(plain.starts_with('-') || plain.starts_with('+') ? 1 : 0));
  if (!size) throw InputError(quote(text) + " is no number", "write points as 7, 7.5 or -2");
  return plain.starts_with('-') ? -*size : *size;
}

void read_reviews(const fs::path& folder, const std::string& encoding, ClassResults& results) {
  if (!is_folder(folder)) return;
  ReviewReader reader(results);
  for (const auto& file : list_folder(folder)) {
    // A workbook is refused by read_sheet, so that its marks are not silently missed.
    const bool is_sheet =
        contains({".csv", ".tsv", ".xlsx", ".xls", ".ods"}, lower(file.extension().native()));
    const bool has_export =
        file.extension() != ".csv" && is_file(fs::path(file).replace_extension(".csv"));
    if (!is_sheet || has_export || file.filename().native().starts_with("~$")) continue;
    reader.read(read_sheet(file, "sheet of reviews", encoding, [](const SheetRow& row) {
      return ReviewColumns(row).suffice() ? 1 : 0;
    }));
  }
}

}  // namespace grader::course
