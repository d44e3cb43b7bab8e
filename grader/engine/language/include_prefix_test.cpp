#include "engine/language/include_prefix.hpp"

#include "base/testing.hpp"

namespace grader::engine {
namespace {

Strings prefix_of(std::string_view text) { return IncludePrefix(text).headers(); }

TEST(IncludePrefix, PassesOverCommentsAndBlanks) {
  EXPECT_EQ(prefix_of("/* by\n me \\o/ */ // 2026\n\n # include<iostream> // io\r\n"
                      "#include <stdio.h> /* c */\n#include <bits/stdc++.h>\nint x;\n"),
            (Strings{"iostream", "stdio.h", "bits/stdc++.h"}));
}

TEST(IncludePrefix, EndsAtAnythingThatCouldChangeWhatAHeaderMeans) {
  for (const std::string other :
       {"#define int long", "#pragma pack(1)", "#if 0", "using namespace std;", "#include \"map\"",
        "#include <immintrin.h>", "#include <map>;", "#include_next <map>", "#include <map",
        "// goes on \\", "// goes on \\ ", "// goes on ?\?/", "/* ends *\\\n/ int x; /**/",
        "/* never ends", "#include <map> /*\n*/ int x;", "#include <>"}) {
    EXPECT_EQ(prefix_of("#include <set>\n" + other + "\n#include <vector>\n"), Strings{"set"})
        << other;
  }
}

TEST(IncludePrefix, ReplacingKeepsEveryLineInItsPlace) {
  const IncludePrefix prefix("// a\n#include <set> // b\n#include <map>\n#include <list>\nint x;");
  EXPECT_EQ(prefix.replaced(2, "/p.h"), "// a\n#include \"/p.h\" // b\n \n#include <list>\nint x;");
}

}  // namespace
}  // namespace grader::engine
