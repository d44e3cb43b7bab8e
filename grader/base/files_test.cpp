#include "base/files.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

using Files = InFolder;

TEST_F(Files, SmallAndLargeFilesAreReadWholeUpToTheLimit) {
  for (const std::size_t size : {0, 1, 300'000}) {
    const std::string bytes(size, 'x');
    const auto file = write("a", bytes + "y");
    EXPECT_TRUE(read_user_file(file, "test", {size + 1}).view() == bytes + "y");
    EXPECT_THAT(refusal_of([&] { read_user_file(file, "test", {size}); }),
                HasSubstr("over the limit"));
  }
}

TEST_F(Files, AnEndlessStreamIsRefusedAtTheLimit) {
  EXPECT_THAT(refusal_of([] { read_user_file("/dev/zero", "input", mebibytes(1)); }),
              HasSubstr("1 MiB"));
}

TEST_F(Files, AMissingFileGetsASuggestionAndAFolderIsNoFile) {
  write("main.cpp", "");
  const auto refusal = [](const fs::path& file) {
    return refusal_of([&] { read_user_file(file, "source", mebibytes(1)); });
  };
  EXPECT_THAT(refusal(path() / "mian.cpp"), HasSubstr("did you mean \"main.cpp\"?"));
  EXPECT_THAT(refusal(path()), HasSubstr("is a folder"));
}

TEST_F(Files, AListingIsInNaturalOrderWithoutClutter) {
  for (const char* name :
       {"10", "2", ".DS_Store", "._2", "2~", "2:Zone.Identifier", "__MACOSX/2"}) {
    write(name, "");
  }
  EXPECT_THAT(list_folder(path()), ElementsAre(path() / "2", path() / "10"));
}

TEST_F(Files, AFolderDoesNotHoldItsNamesake) {
  EXPECT_TRUE(is_within("/a/b/c", real_path("/a/b/")));
  EXPECT_FALSE(is_within("/a/bc", "/a/b"));
  EXPECT_FALSE(is_within("/a", "/a/b"));
}

TEST_F(Files, OurOwnFilesAreNeverReadThroughALink) {
  fs::create_symlink(write("secret", "x"), path() / "link");
  EXPECT_FALSE(read_own_file(path() / "link"));
}

TEST_F(Files, AUsersFileIsReplacedThroughItsLinkAndLeavesNoDraft) {
  fs::create_symlink(write("report", "old"), path() / "link");
  write_user_file(path() / "link", "new");
  EXPECT_EQ(text_of(path() / "report"), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(path()), {}), 2);
  EXPECT_THAT(refusal_of([&] { write_user_file(path() / "report/x", ""); }),
              HasSubstr("choose a place"));
}

TEST_F(Files, ASealedFileCannotBeChanged) {
  const Fd file = sealed_file("input");
  EXPECT_THROW(rewrite(file, "other"), JudgeError);
  EXPECT_EQ(Contents(file).view(), "input");
}

}  // namespace
}  // namespace grader
