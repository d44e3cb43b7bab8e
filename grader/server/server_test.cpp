#include "base/testing.hpp"
#include "server/address.hpp"
#include "server/rate_limit.hpp"
#include "server/rotation.hpp"
#include "server/statement.hpp"
#include "server/upload.hpp"

namespace grader::server {
namespace {

TEST(Rotation, AFloodWaitsBehindEveryoneElseAndRunsOneAtATime) {
  Rotation<std::string> rotation;
  for (const char* task : {"a1", "a2", "a3"}) rotation.push(1, 0, task);
  EXPECT_EQ(rotation.pop().second, "a1");
  EXPECT_FALSE(rotation.has_next());
  rotation.push(2, 1, "b later");
  rotation.push(3, 0, "c");
  rotation.finish(1);
  Strings order;
  while (rotation.has_next()) {
    const auto [person, task] = rotation.pop();
    order.push_back(task);
    rotation.finish(person);
  }
  EXPECT_THAT(order, ElementsAre("c", "a2", "a3", "b later"));
}

TEST(RateLimit, AllowsABurstAndThenOneForEachPause) {
  RateLimit limit(3, std::chrono::seconds(1));
  const auto now = Clock::now();
  EXPECT_TRUE(limit.spend(1, 3, now));
  EXPECT_FALSE(limit.spend(1, 1, now));
  EXPECT_TRUE(limit.spend(2, 1, now));
  EXPECT_FALSE(limit.spend(1, 2, now + std::chrono::seconds(1)));
  EXPECT_TRUE(limit.spend(1, 1, now + std::chrono::seconds(1)));
}

TEST(Address, OnlyThisMachinesOwnCountAsLoopback) {
  for (const char* text : {"8080", "127.0.0.1:0", "LocalHost:1", "[::1]:80", "127.9.0.1:80"})
    EXPECT_TRUE(Address::parse(text).is_loopback()) << text;
  for (const char* text : {"0.0.0.0:80", "[::]:80", "192.0.2.1:80"})
    EXPECT_FALSE(Address::parse(text).is_loopback()) << text;
  for (const char* text : {"", "127.0.0.1", ":80", "127.example.com:80", "127.0.0.1:65536"})
    EXPECT_THAT(refusal_of([&] { Address::parse(text); }), HasSubstr("is no address")) << text;
}

TEST(UploadName, NeverLeavesItsFolderAndIsTheSameASecondTime) {
  EXPECT_TRUE(rc::check([] {
    const auto name =
        plain_upload_name(pick_text({"..", ".", "/", "\\", "a", "C:", "\n", "é", "\x1b"}), "");
    RC_ASSERT(name.empty() ||
              (!contains("/" + name + "/", "/../") && !contains("/" + name + "/", "//")));
    RC_ASSERT(plain_upload_name(name, "") == name);
  }));
}

using ARoster = InFolder;

TEST_F(ARoster, KnowsAPersonByTheirIdHoweverASpreadsheetWritesIt) {
  const auto clean = read_roster(write("a.csv", "student,student_id\nAna,007\n"), "");
  const auto saved =
      read_roster(write("b.csv", "Class list\r\n\r\nEmail;Student ID;Name\r\na@x;7;Ana P\r\n"), "");
  ASSERT_EQ(saved.size(), 2U);
  EXPECT_EQ(saved[0].student.key, clean[0].student.key);
  EXPECT_TRUE(saved[1].is_staff);
}

TEST_F(ARoster, IsRefusedWhereALinkMightGoToTheWrongPerson) {
  for (const auto& [rows, words] :
       {std::pair{"Ana,1,\nBo,01,\n", "r.csv:3: \"01\" is on line 2 too"},
        {"Ana,2.02E+11,\n", "has lost digits"},
        {"Ana,1,stff\n", "write student or staff"}}) {
    const auto file = write("r.csv", std::string("student,student_id,role\n") + rows);
    EXPECT_THAT(refusal_of([&] { read_roster(file, ""); }), HasSubstr(words));
  }
}

using AStatement = InFolder;

TEST_F(AStatement, ServesOnlyTheImagesThatItNamesInItsOwnFolder) {
  for (const char* name : {"p/a b.png", "p/unnamed.png", "p/solution.cpp", "outside.png"})
    write(name, "");
  const auto statement = statement_of(
      {.statement = write(
           "p/s.md",
           "![](<a b.png>) ![](solution.cpp) ![](../outside.png) ![](https://example.com/x.png)\n"
           "[a](javascript:x) [b](https://example.com) <b onclick=x> <!-- hint --> $a<b$\n")});
  EXPECT_THAT(statement.files, ElementsAre(path() / "p/a b.png"));
  EXPECT_THAT(statement.html,
              AllOf(HasSubstr("<a href=\"https://example.com\">"), HasSubstr("<x-equation>a&lt;b<"),
                    HasSubstr("&lt;b onclick"), Not(HasSubstr("javascript")),
                    Not(HasSubstr("hint")), Not(HasSubstr("x.png"))));
}

TEST_F(AStatement, InLatexIsShownWithoutItsCommentsUnlessThereIsAPdf) {
  const auto tex =
      write("problem.en.tex",
            "\\problemname{A}\n% the trick\nAt \\emph{most} 5\\% of $\\textbf{n}$. % more\n"
            "\\section*{Input}\n\\begin{itemize}\n  \\item one\n\\end{itemize}\n");
  EXPECT_EQ(statement_of({.statement = tex}).html,
            "<p>At <em>most</em> 5% of <x-equation>\\textbf{n}</x-equation>.</p>\n<h2>Input</h2>\n"
            "<ul>\n<li>one</li>\n</ul>\n");
  write("problem.en.tex",
        "\\begin{tabular}{|l|p{2cm}|}\\hline\nGroup & Points \\\\ \\hline\n1 & $|s|$ "
        "\\\\\n\\end{tabular}");
  EXPECT_THAT(statement_of({.statement = tex}).html,
              AllOf(HasSubstr("<th>Points</th>"), HasSubstr("<td><x-equation>\\vert s")));
  write("problem.en.pdf", "%PDF");
  EXPECT_TRUE(statement_of({.statement = tex}).is_pdf);
}

}  // namespace
}  // namespace grader::server
