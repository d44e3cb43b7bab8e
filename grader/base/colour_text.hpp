// Shows what a program printed in the colours that it chose, and lets it do nothing else.
#pragma once

#include "base/style.hpp"

namespace grader {

// As `printable` with lines kept. The codes for colour and emphasis stay if `style` has colour, and
// are dropped if not. Every other control sequence is shown as text.
std::string coloured(std::string_view text, const Style& style);

// Drops those codes, and leaves all other bytes.
std::string without_colour(std::string_view text);

// How much of it can be shown before the rest has come: no part of a character, code or CRLF.
std::size_t complete_size(std::string_view text);

}  // namespace grader
