// What the grader itself, outside any wall, does with a submission's links, names and output.
#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

using Untrusted = Judging;

TEST_F(Untrusted, ALinkInASubmissionIsFollowedOnlyWithinIt) {
  const auto header = "#define ANSWER \"3\"\n";
  const auto function = "const char* answer() { return \"3\"; }\n";
  write("by-header/main.c", c_main("puts(ANSWER);", "#include \"answer.h\""));
  write("by-source/main.c", c_main("puts(answer());", "const char* answer();"));
  write("by-folder/main.c", c_main("puts(ANSWER);", "#include \"folder/answer.h\""));
  const auto verdicts = [&](const std::string& place) {
    for (const auto& [folder, link, target] : {std::tuple{"by-header", "answer.h", "/answer.h"},
                                               {"by-source", "answer.c", "/answer.c"},
                                               {"by-folder", "folder", ""}}) {
      const auto targets = path() / folder / place;
      write(targets / (link == std::string("answer.c") ? "answer.c" : "answer.h"),
            link == std::string("answer.c") ? function : header);
      fs::remove(path() / folder / link);
      fs::create_symlink(targets.string() + target, path() / folder / link);
    }
    const auto document =
        grader({"judge", "tests", "by-header", "by-source", "by-folder", "--json"}).json();
    Strings codes;
    for (const auto& each : document["submissions"]) codes.push_back(each["verdict"]);
    return codes;
  };
  EXPECT_THAT(verdicts("../outside"), ElementsAre("CE", "CE", "CE"));
  EXPECT_THAT(verdicts(".hidden"), ElementsAre("CE", "CE", "CE"));
  EXPECT_THAT(verdicts("inside"), ElementsAre("AC", "AC", "AC"));
}

TEST_F(Untrusted, EscapesAndWorkflowCommandsAreShownAsText) {
  const auto noisy = c_main(R"(const char* text = "\033[2Jwiped\n::error::forged\n##[error]old\n";
                               fputs(text, stdout); fputs(text, stderr);)");
  const auto name = write("\033[31mred\n::warning::.c", noisy);
  const auto broken = write("broken.c", "#error \033[2Jwiped\n#line 1 \"::error::forged\"\n?");
  for (const auto& arguments :
       {Strings{"judge", "tests", name, "-v"}, {"run", name}, {"judge", "tests", broken}}) {
    const auto outcome = grader(arguments);
    const auto shown = outcome.out + "\n" + outcome.err;
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("wiped"), HasSubstr("forged")));
    EXPECT_THAT(shown, testing::AllOf(Not(HasSubstr("\033")), Not(HasSubstr("##["))));
    for (const auto line : split_lines(shown)) EXPECT_FALSE(trim(line).starts_with("::")) << line;
  }
}

}  // namespace
}  // namespace grader::e2e
