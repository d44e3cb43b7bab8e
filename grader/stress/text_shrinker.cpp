// Shrinks an input whose draws are unknown. The validator is cheap and rejects most guesses, so
// the program itself runs only on the few that fit the input's real structure.
#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "stress/oracle.hpp"
#include "stress/shrink_searches.hpp"
#include "stress/text_edits.hpp"

namespace grader::stress {
namespace {

using Int = std::int64_t;

class TextShrinker {
 public:
  TextShrinker(const std::string& start, Oracle& oracle)
      : oracle_(oracle), text_(start), page_(page_of(start)) {}

  std::string run() {
    for (std::string before; before != text_;) {
      cut_all(kCoarse);
      flatten(kCoarse);
      before = text_;
      cut_all(kFine);
      flatten(kFine);
      lower_numbers();
    }
    return text_;
  }

 private:
  static auto weight_of(const std::string& text) {
    return std::tuple(count_words(text), text.size(), std::string_view(text));
  }

  bool attempt(const Page& page) {
    auto text = text_of(page);
    if (weight_of(text) >= weight_of(text_) || !oracle_.fails(text)) return false;
    text_ = std::move(text);
    page_ = page_of(text_);
    oracle_.keep({text_});
    return true;
  }

  // A wrong guess gives invalid inputs everywhere, so trying a few places is enough.
  bool is_plausible(const Cut& cut) {
    const Int extent = cut.extent(page_);
    constexpr Int kPlaces = 8;
    for (Int i = 0; i < std::min(extent, kPlaces); ++i) {
      const Int start = extent <= kPlaces ? i : (extent - 1) / (kPlaces - 1) * i;
      if (oracle_.is_valid(text_of(cut.apply(page_, extent - 1 - start, 1)))) return true;
    }
    return false;
  }

  void cut_all(Int effort) {
    // A real count cannot exceed the input's length, but a number that we mistook for one can.
    const auto extent_of = [&](const Cut& cut) {
      return std::min<Int>(cut.extent(page_), std::ssize(text_));
    };
    for (std::string before; before != text_;) {
      before = text_;
      for (const Cut& cut : cuts_of(page_)) {
        if (cut.one_at_a_time ? effort != kFine : !is_plausible(cut)) continue;
        const auto extent = [&] { return extent_of(cut); };
        sweep(
            extent, [&] { return std::min(extent(), cut.one_at_a_time ? 1 : extent()); }, effort,
            [&](Int start, Int count) { return attempt(cut.apply(page_, start, count)); });
      }
    }
  }

  // Sets runs of words to 0 or 1, and of letters to the least that their word has.
  void flatten(Int effort) {
    const auto total = static_cast<Int>(count_words(text_));
    for (Int length = total; length > 0 && total / length <= effort;
         length = length == 1 ? 0 : (length + 1) / 2) {
      for (Int end = total; end > 0; end -= length) {
        if (!attempt(flattened(end - length, end, 0))) attempt(flattened(end - length, end, 1));
      }
    }
  }

  Page flattened(Int first, Int end, Int least) const {
    Page page = page_;
    Int index = 0;
    for (auto& words : page) {
      for (auto& word : words) {
        if (index++ < first || index > end) continue;
        if (const auto value = integer_in(word)) {
          if (*value != 0) word = std::to_string(least);
        } else {
          word.assign(word.size(), least == 0 ? 'a' : *std::min_element(word.begin(), word.end()));
        }
      }
    }
    return page;
  }

  void lower_numbers() {
    const std::uint64_t scan = count_words(text_) <= 4 ? 64 : 3;
    for (std::size_t line = 0; line < page_.size(); ++line) {
      for (std::size_t word = 0; word < page_[line].size(); ++word) {
        const std::string original = page_[line][word];
        const auto value = integer_in(original);
        if (!value || *value == INT64_MIN) continue;
        // Lower it with its equals, which a failure may need to stay equal, and then alone.
        for (const bool alone : {false, true}) {
          if (page_[line][word] != original) break;
          const Page start = page_;
          minimise(std::abs(*value), scan, [&](std::uint64_t magnitude) {
            const auto lowered =
                std::to_string(static_cast<Int>(magnitude) * (*value < 0 ? -1 : 1));
            Page page = start;
            page[line][word] = lowered;
            for (std::size_t i = line; !alone && i < page.size(); ++i) {
              std::replace(page[i].begin(), page[i].end(), original, lowered);
            }
            return attempt(page);
          });
        }
      }
    }
  }

  Oracle& oracle_;
  std::string text_;
  Page page_;
};

}  // namespace

std::string shrink_text(const std::string& start, Oracle& oracle) {
  return TextShrinker(start, oracle).run();
}

}  // namespace grader::stress
