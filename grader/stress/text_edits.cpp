#include "stress/text_edits.hpp"

#include <algorithm>

#include "base/units.hpp"

namespace grader::stress {
namespace {

using Int = std::int64_t;

constexpr std::size_t kMostCounts = 12;
constexpr std::size_t kLongestHeader = 6;  // words on a line that may hold counts

// The position of a count in the input.
struct Count {
  std::size_t line, word;

  Int in(const Page& page) const {
    if (line >= page.size() || word >= page[line].size()) return 0;
    return std::max<Int>(integer_in(page[line][word]).value_or(0), 0);
  }
  void lower(Page& page, Int by) const { page[line][word] = std::to_string(in(page)-by); }
  Int lines_after(const Page& page) const { return std::ssize(page) - static_cast<Int>(line) - 1; }
};

template <typename Sequence>
void erase_part(Sequence& sequence, Int start, Int count) {
  count = std::min<Int>(count, std::ssize(sequence));
  start = std::min<Int>(start, std::ssize(sequence) - count);
  sequence.erase(sequence.begin() + start, sequence.begin() + start + count);
}

// Lowers the numbers above the removed ones, to close the gap.
void renumber(Strings& words, Int last_removed, Int count, std::size_t most_words) {
  for (std::size_t i = 0; i < std::min(words.size(), most_words); ++i) {
    const auto value = integer_in(words[i]);
    if (value && *value > last_removed) words[i] = std::to_string(*value - count);
  }
}

// Each unit is `each` lines.
Cut line_cut(Count count, Int each) {
  return {[=](const Page& page) { return count.in(page) > 0 ? count.lines_after(page) / each : 0; },
          [=](Page page, Int start, Int removed) {
            count.lower(page, removed);
            erase_part(page, static_cast<Int>(count.line) + 1 + start * each, removed * each);
            return page;
          }};
}

struct ColumnStyle {
  bool first_only = false;  // or every later line of that length
  bool with_lines = false;  // a square: as many lines go too
  bool positions = false;   // the other lines hold positions in it
};

Cut column_cut(Count count, ColumnStyle style) {
  return {[=](const Page& page) { return count.in(page); },
          [=](Page page, Int start, Int removed) {
            const Int length = count.in(page);
            count.lower(page, removed);
            std::optional<Int> first;
            for (std::size_t i = count.line; i < page.size(); ++i) {
              Strings& words = page[i];
              const auto size = std::ssize(words);
              if (first && style.positions) {
                renumber(words, start + removed, removed, words.size());
              } else if (i == count.line) {
                // The list may follow its count on one line, as may a string.
                const auto next = static_cast<Int>(count.word) + 1;
                if (size - next == length && length > 1 && style.first_only) {
                  erase_part(words, next + start, removed);
                  break;
                }
              } else if (size == length || (size == length - 1 && size > 2)) {
                erase_part(words, start, removed);
                first = first.value_or(i);
              } else if (size == 1 && std::ssize(words[0]) == length) {
                erase_part(words[0], start, removed);
                first = first.value_or(i);
              }
              if (first && style.first_only) break;
            }
            if (first && style.with_lines) erase_part(page, *first + start, removed);
            return page;
          }};
}

// Removes a label from 1 to n: from a permutation, or as a vertex with its edges and its own value.
// `edges` is the count of those, if there is one.
Cut label_cut(Count count, std::optional<Count> edges) {
  const auto apply = [=](Page page, Int start, Int /*removed*/) {
    const Int labels = count.in(page);
    const auto label = std::to_string(start + 1);
    Page kept(page.begin(), page.begin() + static_cast<Int>(count.line) + 1);
    for (std::size_t i = count.line + 1; i < page.size(); ++i) {
      Strings& words = page[i];
      const bool last = i + 1 == page.size();
      const bool is_row =
          std::ssize(words) == labels && (labels > 3 || (i == count.line + 1 && last));
      if (is_row && last && contains(words, label)) {
        std::erase(words, label);
        renumber(words, start + 1, 1, words.size());
      } else if (is_row) {
        erase_part(words, start, 1);
      } else if (words.size() >= 2 && (words[0] == label || words[1] == label)) {
        continue;
      } else {
        renumber(words, start + 1, 1, 2);
      }
      kept.push_back(std::move(words));
    }
    if (edges && edges->in(kept) > 0) edges->lower(kept, std::ssize(page) - std::ssize(kept));
    count.lower(kept, 1);
    return kept;
  };
  return {[=](const Page& page) { return std::min<Int>(count.in(page), 5000); }, apply, true};
}

void add_counted_cuts(std::vector<Cut>& cuts, const Page& page, Count count) {
  cuts.push_back(line_cut(count, 1));
  for (const ColumnStyle style :
       {ColumnStyle{}, {.first_only = true}, {.with_lines = true}, {.positions = true}}) {
    cuts.push_back(column_cut(count, style));
  }
  for (Int each = 2; each <= 4; ++each) cuts.push_back(line_cut(count, each));
  cuts.push_back(label_cut(count, std::nullopt));
  if (count.word + 1 < page[count.line].size()) {
    cuts.push_back(label_cut(count, Count{count.line, count.word + 1}));
  }
  // For cases of varying length: remove one case, of any length, from the front or the back.
  for (const bool from_front : {true, false}) {
    if (count.line != 0 || page[0].size() != 1) break;
    cuts.push_back({[=](const Page& now) {
                      return count.in(now) > 1 ? std::min<Int>(count.lines_after(now), 300) : 0;
                    },
                    [=](Page now, Int start, Int /*removed*/) {
                      count.lower(now, 1);
                      erase_part(now, from_front ? 1 : std::ssize(now), start + 1);
                      return now;
                    },
                    true});
  }
}

void add_uncounted_cuts(std::vector<Cut>& cuts, const Page& page) {
  cuts.push_back({[](const Page& now) { return std::ssize(now); },
                  [](Page now, Int start, Int removed) {
                    erase_part(now, start, removed);
                    return now;
                  }});
  for (std::size_t line = 0; line < std::min(page.size(), kMostCounts); ++line) {
    cuts.push_back({[=](const Page& now) { return line < now.size() ? std::ssize(now[line]) : 0; },
                    [=](Page now, Int start, Int removed) {
                      erase_part(now[line], start, removed);
                      return now;
                    }});
    for (std::size_t word = 0; word < std::min(page[line].size(), kLongestHeader); ++word) {
      if (integer_in(page[line][word]) && page[line][word].size() < 6) continue;
      const auto length = [=](const Page& now) -> Int {
        return line < now.size() && word < now[line].size() ? std::ssize(now[line][word]) : 0;
      };
      cuts.push_back({length, [=](Page now, Int start, Int removed) {
                        erase_part(now[line][word], start, removed);
                        return now;
                      }});
    }
  }
}

}  // namespace

Page page_of(std::string_view text) {
  Page page;
  for (const auto line : split_lines(text)) page.push_back(split_words(line));
  return page;
}

std::string text_of(const Page& page) {
  std::string text;
  for (const auto& words : page) text += join(words, " ") + "\n";
  return text;
}

std::optional<Int> integer_in(std::string_view word) {
  const auto value = parse_integer<Int>(word);
  // Digits with a leading zero are a string.
  return value && std::to_string(*value) == word ? value : std::nullopt;
}

std::vector<Cut> cuts_of(const Page& page) {
  std::vector<Cut> cuts;
  std::size_t counts = 0;
  for (std::size_t line = 0; line < page.size() && counts < kMostCounts; ++line) {
    const auto& words = page[line];
    // A line like the one before is a row of a table, not a header.
    if (line > 1 && words.size() > 1 && words.size() == page[line - 1].size()) continue;
    for (std::size_t word = 0; word < (words.size() > kLongestHeader ? 1 : words.size()); ++word) {
      const Count count{line, word};
      if (count.in(page) == 0) continue;
      add_counted_cuts(cuts, page, count);
      ++counts;
    }
  }
  add_uncounted_cuts(cuts, page);
  return cuts;
}

}  // namespace grader::stress
