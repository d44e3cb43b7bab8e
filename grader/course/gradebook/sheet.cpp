#include "course/gradebook/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/warning.hpp"
#include "course/gradebook/cells.hpp"

namespace grader::course {
namespace {

constexpr Bytes kLargestSheet = mebibytes(32);
constexpr std::size_t kMostCells = 2'000'000;
constexpr std::size_t kLatestHeader = 50;

std::string cell_value(std::string text, const std::string& encoding) {
  if (!is_utf8(text)) text = to_utf8(text, encoding);
  std::string_view value = trim(text);
  for (std::size_t before = 0; before != value.size(); value = trim(value)) {
    before = value.size();
    for (const std::string_view blank : {"\u00a0", "\u3000", "\u200b", "\ufeff", "\x1a"}) {
      if (value.starts_with(blank)) value.remove_prefix(blank.size());
      if (value.ends_with(blank)) value.remove_suffix(blank.size());
    }
  }
  return std::string(value);
}

class RowReader {
 public:
  RowReader(const Sheet& sheet, char separator)
      : sheet_(sheet), text_(sheet.source.text), stops_{separator, '\r', '\n'} {
    while (text_.substr(at_).starts_with("\ufeff")) at_ += 3;
  }

  // The next row that holds something.
  std::optional<SheetRow> next() {
    while (at_ < text_.size()) {
      SheetRow row{line_};
      do {
        row.cells.push_back(cell());
      } while (take(stops_[0]));
      while (take('\r') && peek() == '\r') continue;  // some programs write CR CR LF
      take('\n');
      ++line_;
      if (row.width() != 0) return row;
      cells_ -= row.cells.size();
    }
    return std::nullopt;
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool take(char c) {
    const bool found = peek() == c;
    at_ += found ? 1 : 0;
    return found;
  }

  Cell cell() {
    if (++cells_ > kMostCells) {
      throw InputError(fmt::format("{} has more than {} cells; export fewer columns or students",
                                   sheet_.name, kMostCells));
    }
    const auto begin = at_;
    while (take(' ')) continue;
    std::string value;
    const bool quoted = take('"');
    bool closed = !quoted;
    while (!closed && at_ < text_.size()) {
      const char c = text_[at_++];
      closed = c == '"' && !take('"');
      if (!closed) value += c;
    }
    const auto lines = count_newlines(value);
    const auto end = std::min(text_.find_first_of(stops_, at_), text_.size());
    const auto rest = text_.substr(at_, end - at_);
    // A stray quote that pairs with one in a later row would swallow the rows between them.
    if (!closed || (lines != 0 && !trim(rest).empty())) {
      throw InputError(fmt::format("{}:{}: a quotation mark is never closed; close or remove it",
                                   sheet_.name, line_));
    }
    line_ += lines;
    at_ = end;
    return {cell_value(value.append(rest), sheet_.encoding), begin, end};
  }

  const Sheet& sheet_;
  std::string_view text_;
  std::string stops_;
  std::size_t at_ = 0, line_ = 1, cells_ = 0;
};

void refuse_unless_delimited(const Sheet& sheet, std::string_view bytes) {
  const std::string_view text = sheet.source.text;
  const auto start = lower(trim(replace_all(text.substr(0, 64), "\ufeff", "")));
  const bool workbook = bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0");
  const bool markup =
      start.starts_with("<?xml") || start.starts_with("<html") || start.starts_with("<!doctype");
  if (!workbook && !markup && text.find('\0') == std::string_view::npos) return;
  throw InputError(fmt::format(
      "{} is {}, not CSV text; export it as CSV, or open it and save it as \"CSV UTF-8\"",
      sheet.name,
      workbook ? "a workbook (.xlsx, .xls or .ods)"
               : (markup ? "a web page or XML" : "a binary file")));
}

}  // namespace

const std::string& SheetRow::at(std::size_t column) const {
  static const std::string kEmpty;
  return column < cells.size() ? cells[column].value : kEmpty;
}

std::size_t SheetRow::width() const {
  auto count = cells.size();
  while (count > 0 && cells[count - 1].value.empty()) --count;
  return count;
}

std::string Sheet::place(const SheetRow& row) const { return fmt::format("{}:{}", name, row.line); }

Sheet read_sheet(const fs::path& file, std::string_view what, const std::string& encoding,
                 const std::function<int(const SheetRow&)>& likeness) {
  const auto bytes = read_user_file(file, what, kLargestSheet);
  const auto chosen = choose_encoding({bytes.view()}, {encoding});
  Sheet sheet{printable(file.string()), open_for_editing(bytes.view(), chosen.name), chosen.name};
  refuse_unless_delimited(sheet, bytes.view());
  if (chosen.is_assumed) warn(assumption_note(sheet.name + " is", chosen.name));
  // Excel's "sep=;" line needs no rule: it is a title row, and the header shows the separator.
  std::pair<int, std::size_t> best{0, 0};
  std::size_t header_line = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    try {
      RowReader reader(sheet, separator);
      for (std::size_t i = 0; i < kLatestHeader; ++i) {
        const auto row = reader.next();
        if (!row) break;
        const std::pair rating{likeness(*row), row->width()};
        if (rating.first == 0 || rating <= best) continue;
        best = rating;
        header_line = row->line;
        sheet.separator = separator;
      }
    } catch (const InputError&) {
      continue;  // if this is the real separator, the error is thrown again below
    }
  }
  RowReader reader(sheet, sheet.separator);
  while (auto row = reader.next()) {
    if (row->line == header_line) {
      sheet.header = std::move(row);
    } else {
      (sheet.header ? sheet.rows : sheet.titles).push_back(std::move(*row));
    }
  }
  return sheet;
}

std::string edited_text(const Sheet& sheet, std::vector<CellEdit> edits) {
  std::stable_sort(edits.begin(), edits.end(), [](const CellEdit& a, const CellEdit& b) {
    return std::tie(a.row->line, a.column) < std::tie(b.row->line, b.column);
  });
  const std::string_view text = sheet.source.text;
  std::string result;
  std::size_t copied = 0;
  std::size_t width = 0;
  const SheetRow* row = nullptr;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const auto& edit = edits[i];
    const bool superseded =
        i + 1 < edits.size() && edits[i + 1].row == edit.row && edits[i + 1].column == edit.column;
    if (superseded) continue;
    if (std::exchange(row, edit.row) != edit.row) width = row->cells.size();
    const bool exists = edit.column < row->cells.size();
    const auto& cell = exists ? row->cells[edit.column] : row->cells.back();
    result += text.substr(copied, (exists ? cell.begin : cell.end) - copied);
    for (; width <= edit.column; ++width) result += sheet.separator;
    result += csv_cell(edit.value, sheet.separator, text.substr(cell.begin).starts_with('"'));
    copied = cell.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace grader::course
