#include "base/colour_text.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace grader {
namespace {

RC_GTEST_PROP(ColourText, LetsOnlyColoursThroughHoweverItIsSplit, ()) {
  const auto text = join(*rc::gen::container<Strings>(
                             rc::gen::elementOf(split_words("\x1b [ \x1b[ 3 1 ; m J ] a 가 \x07"))),
                         "");
  const Style colour{true};
  const auto whole = coloured(text, colour);
  RC_ASSERT(!contains(without_colour(whole), "\x1b"));
  RC_ASSERT(coloured(text, {}) == without_colour(whole));
  const auto ready =
      complete_size(text.substr(0, *rc::gen::inRange<std::size_t>(0, text.size() + 1)));
  RC_ASSERT(coloured(text.substr(0, ready), colour) + coloured(text.substr(ready), colour) ==
            whole);
}

}  // namespace
}  // namespace grader
