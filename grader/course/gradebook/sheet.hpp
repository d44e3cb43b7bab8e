// Reads and edits CSV files as spreadsheets save them. It records where each cell is, so that one
// can be replaced and the others kept byte for byte. We do not use libcsv because it reports a
// cell's value, but not its place or how it was quoted.
#pragma once

#include <functional>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::course {

struct Cell {
  std::string value{};             // UTF-8, unquoted and trimmed
  std::size_t begin = 0, end = 0;  // in the sheet's text, with the quotes
};

struct SheetRow {
  std::size_t line = 0;
  std::vector<Cell> cells{};  // never empty

  // Empty beyond the row's end.
  const std::string& at(std::size_t column) const;
  // The number of cells up to the last that holds something.
  std::size_t width() const;
};

constexpr std::size_t kNoColumn = ~std::size_t{0};

struct Sheet {
  std::string name{};  // printable
  EditableText source{};
  std::string encoding{};  // of the cells that `source` could not convert
  char separator = ',';
  std::vector<SheetRow> titles{};  // above the header; every row, if there is none
  std::optional<SheetRow> header{};
  std::vector<SheetRow> rows{};  // below the header, without the empty ones

  std::string place(const SheetRow& row) const;  // "marks.csv:7"
};

// Tries each separator on the first rows. The row that `likeness` rates highest above 0 is the
// header. Throws InputError for a workbook, an unclosed quote, or a file past the limits. Warns if
// it has to assume an encoding, because the file is not Unicode and `encoding` is empty.
Sheet read_sheet(const fs::path& file, std::string_view what, const std::string& encoding,
                 const std::function<int(const SheetRow&)>& likeness);

struct CellEdit {
  const SheetRow* row = nullptr;
  std::size_t column = 0;
  std::string value{};
};
// The sheet's text with those cells replaced, each by its last edit. Short rows are lengthened.
std::string edited_text(const Sheet& sheet, std::vector<CellEdit> edits);

}  // namespace grader::course
