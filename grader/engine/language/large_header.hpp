// A header such as testlib.h, which takes far longer to compile than the tool that includes it.
#pragma once

#include "engine/language/source.hpp"

namespace grader::engine {

// Whether it is one C++ file with such a header.
bool has_large_header(const Source& source);

// What can be precompiled for it: that header's text, after <bits/stdc++.h> if the source starts
// with that too. Empty if anything comes before the header that could change its meaning.
std::string large_header_text(const Source& source);

}  // namespace grader::engine
