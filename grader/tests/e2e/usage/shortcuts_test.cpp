// Precompiled headers and the fast linker must change nothing but the time that compiling takes.
#include <cstdlib>

#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Shortcuts : public Judging {
 protected:
  // With one job, a header is ready before the sources of the same command compile.
  Outcome judged(const Strings& files, const Strings& environment = {}) const {
    Strings words{"judge", "tests", "--json", "--jobs", "1", "--cache-dir", "cache"};
    words.insert(words.end(), files.begin(), files.end());
    return grader(words, {.environment = environment});
  }

  // A g++ of its own, which looks for headers and linkers in tools/ first.
  Strings with_own_compiler(const std::string& first = "") const {
    const std::string tools = path() / "tools";
    write("tools/bin/g++",
          "#!/bin/sh\n" + first + "exec /usr/bin/g++ -isystem " + tools + "/include -B " + tools +
              "/bin \"$@\"\n",
          true);
    return {"PATH=" + tools + "/bin:" + std::getenv("PATH")};
  }

  auto images() const { return files_named("prefix.h.gch"); }

  // For `with_own_compiler`: defines SERVED if the source was given a precompiled header.
  static constexpr const char* kTellsOfHeader =
      "grep -qs prefix.h Main.cpp && set -- -DSERVED=1 \"$@\"\n";

  static std::string printing(const std::string& value) {
    return "\nint main() { __builtin_printf(\"%d\\n\", int(" + value + ")); }\n";
  }
};

TEST_F(Shortcuts, ChangeNoVerdictAndNoMessage) {
  struct Sample {
    std::string file, text, verdict;
  };
  const std::string all = "#include <bits/stdc++.h>\n";
  const std::string some = "#include <cstdio>\n#include <utility>\n";
  write("own/utility.h", "const int three = 3;\n");
  write("own/math.h", "const int sqrt = 0;\n");
  const std::vector<Sample> samples = {
      {"whole.cpp", all + printing("std::set{1, 2, 5}.size()"), "AC"},
      {"clash.cpp", all + "using namespace std;\nint map[4];" + printing("map[0]"), "CE"},
      {"map.cpp", some + "using namespace std;\nint map[] = {3};" + printing("map[0]"), "AC"},
      {"forgot.cpp", some + printing("strlen(\"abc\")"), "CE"},
      {"header_error.cpp", some + "std::pair<void, int> p;" + printing("3"), "CE"},
      {"warning.cpp", some + "void f() { int unused; }" + printing("absent"), "CE"},
      {"line.cpp", "/* a\n */ " + some + "#include <cassert>\nint main() { assert(!__LINE__); }",
       "RE"},
      {"define.cpp", "#define first second\n" + some + printing("3"), "CE"},
      {"ndebug.cpp", "#define NDEBUG\n#include <cassert>\n" + some + printing("(assert(false), 3)"),
       "AC"},
      {"pack.cpp", "#pragma pack(1)\n" + some + printing("sizeof(std::pair<char, short>)"), "AC"},
      {"later_pragma.cpp",
       some + "#pragma GCC diagnostic error \"-Wunused-variable\"\n" + "void f() { int unused; }" +
           printing("3"),
       "CE"},
      {"spliced.cpp", "// \\\n#include <utility>\n" + printing("std::move(3)"), "CE"},
      {"own/first.cpp", "#include \"math.h\"\n" + some + printing("3 + sqrt"), "AC"},
      {"own/later.cpp", some + "#include \"utility.h\"" + printing("three"), "AC"},
      {"names.cpp",
       "int end = 1, etext = 1, edata = 1, index, y1, time;" +
           printing("end + etext + edata + index + y1 + time"),
       "AC"},
      {"no_return.cpp", "int solve() { __builtin_puts(\"4\"); }\nint main() { solve(); }", "RE"},
      {"throws.cpp", "int main() { throw 1; }", "RE"},
      {"undefined.cpp", some + "int absent();" + printing("absent()"), "CE"},
      {"huge.c",
       "#include <stdio.h>\nchar a[3L << 30], b[9]; int main() { b[0] = a[7] = 51; puts(b); }",
       "AC"},
      {"nested.c",
       "#include <stdio.h>\nint main() { int n = 3; int f() { return n; } int (*volatile g)() = "
       "f;\n"
       "printf(\"%d\", g()); }",
       "AC"},
      {"twice.c", "int errno = 3; int main() { printf(\"%d\", errno); }", "CE"}};
  Strings files;
  for (const auto& sample : samples) files.push_back(write(sample.file, sample.text));
  judged({write("before.cpp", all + printing("3"))});  // so that the header is wanted again

  const auto quick = judged(files);
  const auto plain = judged(files, {"GRADER_SHORTCUTS=off"});
  EXPECT_GE(images().size(), 2);
  // A linker's message names a temporary file.
  const auto told = [](const Outcome& outcome, std::size_t i) {
    const auto result = outcome.json()["submissions"][i];
    std::string message = result["message"];
    for (auto at = message.find(".o"); at != std::string::npos; at = message.find(".o", at + 1)) {
      if (at >= 8 && message.compare(at - 8, 2, "cc") == 0) message.replace(at - 6, 6, "XXXXXX");
    }
    return std::tuple(result["verdict"], message, result.value("hints", Json()));
  };
  for (std::size_t i = 0; i < samples.size(); ++i) {
    SCOPED_TRACE(files[i]);
    EXPECT_EQ(told(quick, i), told(plain, i));
    EXPECT_EQ(std::get<0>(told(plain, i)), samples[i].verdict);
  }
}

TEST_F(Shortcuts, AHeaderIsPrecompiledOnceItIsWantedAgainAndAnewWhenItChanges) {
  const auto environment = with_own_compiler(kTellsOfHeader);
  int edits = 0;
  const auto edit = [&](const char* value) {
    const auto text = "#include <answer>\n// " + std::to_string(++edits) + printing(value);
    const auto outcome = judged({write("a.cpp", text)}, environment);
    EXPECT_THAT(outcome, Gets("AC", "")) << edits;
    return images();
  };
  write("tools/include/answer", "const int answer = 3;\n");
  EXPECT_THAT(edit("answer"), testing::IsEmpty());
  const auto first = edit("answer * SERVED");
  EXPECT_EQ(first.size(), 1);
  EXPECT_EQ(edit("answer * SERVED"), first);
  write("tools/include/answer", "const int answer = 30;\n");
  EXPECT_NE(edit("answer / 10 * SERVED"), first);
}

TEST_F(Shortcuts, AClassSharesOneHeaderEvenWithoutStaticLibraries) {
  const auto environment = with_own_compiler(
      std::string(kTellsOfHeader) +
      "case \" $* \" in *' -static '*) echo 'ld: cannot find -lc' >&2; exit 1;; esac\n");
  write("tools/include/answer", "const int answer = 3;\n");
  for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
    write("class/" + name + ".cpp", "#include <answer>\n// " + name + printing("answer * SERVED"));
  }
  const auto outcome =
      grader({"grade", "tests", "class", "--out", "marks", "--jobs", "1", "--cache-dir", "cache"},
             {.environment = environment});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(read("marks/gradebook.csv"), Not(HasSubstr("CE")));
  EXPECT_EQ(images().size(), 1);
}

TEST_F(Shortcuts, ALinkerThatMakesBrokenProgramsIsNotUsed) {
  const auto environment = with_own_compiler();
  write("tools/bin/ld.gold", "#!/bin/sh\nprintf '#!/bin/sh\\nexit 1' > program\n", true);
  const auto outcome = judged({write("a.cpp", printing("3"))}, environment);
  EXPECT_THAT(outcome, Gets("AC", ""));
}

// Reading dp[-1][j] is a common slip, and what it finds decides the verdict.
TEST_F(Shortcuts, TheSameWordsAroundAnArrayAreZero) {
  write("a.cpp", R"(#include <cstdio>
#include <new>
long cells[8];
int main() {
  delete new volatile int;
  long* volatile start = cells;
  for (int i = -900; i < 900; ++i) std::putchar(start[i] == 0 ? '0' : '1');
})");
  const auto seen = [&](const char* setting) {
    return grader({"run", "a.cpp"}, {.environment = {setting}}).out;
  };
  const auto plain = seen("GRADER_SHORTCUTS=off");
  ASSERT_GE(plain.size(), 1800);
  EXPECT_EQ(seen("GRADER_SHORTCUTS=on"), plain);
}

TEST_F(Shortcuts, AMistypedSettingIsRefused) {
  EXPECT_THAT(judged({write("a.c", kSumInC)}, {"GRADER_SHORTCUTS=of"}),
              is_refused_with({"GRADER_SHORTCUTS must be on or off"}));
}

}  // namespace
}  // namespace grader::e2e
