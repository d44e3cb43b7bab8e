#include <sys/stat.h>
#include <unistd.h>

#include "course/import/testing.hpp"

namespace grader::course {
namespace {

TEST_F(Importing, AStudentWithNothingToGradeKeepsARow) {
  const auto top = folder({"ann/report.pdf",
                           {"bob/a.c", " \n"},
                           {"cho/a.c", std::string("MZ\0\0\1\2\0\3\0\0", 10)},
                           {"dan.zip", "PK\3\4"},
                           "fay/.vs/a.c"});
  make_folders(top / "eve");
  EXPECT_THAT(take(top), ElementsAre("ann:", "bob:", "cho:", "dan:", "eve:", "fay:"));
  EXPECT_THAT(reason("bob/a.c"), HasSubstr("empty"));
  EXPECT_THAT(reason("cho/a.c"), HasSubstr("binary"));
  EXPECT_THAT(reason("dan.zip"), HasSubstr("pack it again"));
}

TEST_F(Importing, LitterIsSkippedAndMuchOfItIsOneEntry) {
  Files files = {"kim/main.cpp",
                 "kim/cmake-build-debug/CMakeFiles/x/CMakeCCompilerId.c",
                 "kim/._main.cpp",
                 "kim/x64/Debug/a.cpp",
                 "kim/env/pyvenv.cfg",
                 "kim/env/bin/activate_this.py",
                 "lee/a.c"};
  for (int i = 0; i < 60; ++i) files.emplace_back("kim/venv/" + std::to_string(i) + ".py", "f()");
  EXPECT_THAT(take_both(files), ElementsAre("kim: kim/main.cpp", "lee: lee/a.c"));
  EXPECT_THAT(reason("kim/venv"), HasSubstr("build tool"));
  EXPECT_EQ(intake.skipped.size(), 6);
}

TEST_F(Importing, LinksAndPipesAreRefusedAndExcludedFoldersUnseen) {
  const auto top = folder({"kim/a.c", "lee/b.txt", "marks/x/a.c"});
  fs::create_symlink(top / "kim/a.c", top / "lee/a.c");
  fs::create_directory_symlink(top / "kim", top / "park");
  ASSERT_EQ(::mkfifo((top / "lee/c.c").c_str(), 0600), 0);
  options.excluded = {top / "marks"};
  EXPECT_THAT(take(top), ElementsAre("kim: kim/a.c", "lee:", "park:"));
  EXPECT_THAT(reason("lee/a.c"), HasSubstr("link"));
  EXPECT_THAT(reason("lee/c.c"), HasSubstr("pipe"));
}

TEST_F(Importing, WhatClimbsNestsOrSwellsSpoilsNobodyElse) {
  auto nested = zipped({"a.c"});
  for (int i = 0; i < 4; ++i) nested = zipped({{"z.zip", nested}});
  EXPECT_THAT(take(zip({"../evil.c",
                        {"ann.zip", nested},
                        {"bob.zip", zipped({{"a.c", std::string(mebibytes(33).count, ' ')}})},
                        {"cho.zip", zipped({{"in.zip", zipped({"a.c"})}})}})),
              ElementsAre("ann:", "bob:", "cho: cho.zip/in.zip/a.c"));
  EXPECT_THAT(reason("../evil.c"), HasSubstr("climbs"));
  EXPECT_THAT(reason("ann.zip/z.zip/z.zip/z.zip/z.zip"), HasSubstr("nested"));
  EXPECT_THAT(reason("bob.zip/a.c"), HasSubstr("larger"));
}

TEST_F(Importing, ArchivesWithinAStudentsShareOneBudget) {
  const auto part = zipped({{"data", std::string(mebibytes(30).count, ' ')}});
  Files parts;
  parts.reserve(9);
  for (int i = 1; i <= 9; ++i) parts.emplace_back(std::to_string(i) + ".zip", part);
  EXPECT_THAT(take(zip({{"ann.zip", zipped(parts)}, {"bob.zip", zipped({"a.c"})}})),
              ElementsAre("ann:", "bob: bob.zip/a.c"));
  EXPECT_THAT(reason("ann.zip/9.zip"), HasSubstr("unpacks to more than"));
}

TEST_F(Importing, ATarServesAsAZipDoes) {
  options.encoding = "CP949";
  const auto top = folder({"\xb1\xe8/a.c", "lee/b.txt", {"park.zip", zipped({"a.c"})}});
  fs::create_symlink("/nowhere", top / "lee/a.c");
  for (const std::string name : {"class.tar", "class.tar.gz"}) {
    const auto pack = "tar -caf '" + (path() / name).string() + "' -C '" + top.string() + "' .";
    ASSERT_EQ(std::system(pack.c_str()), 0);
    EXPECT_THAT(take(path() / name), ElementsAre("lee:", "park: park.zip/a.c", "김: 김/a.c"));
    EXPECT_THAT(reason("lee/a.c"), HasSubstr("link"));
  }
}

TEST_F(Importing, AnUnreadableFileOrFolderKeepsItsRow) {
  if (::geteuid() == 0) GTEST_SKIP() << "root can read every file";
  const auto top = folder({"ann/a.c", "bob/a.c", "cho/a.c"});
  fs::permissions(top / "ann/a.c", fs::perms::none);
  fs::permissions(top / "bob", fs::perms::none);
  EXPECT_THAT(take(top), ElementsAre("ann:", "bob:", "cho: cho/a.c"));
  EXPECT_THAT(reason("ann/a.c"), HasSubstr("permissions"));
  EXPECT_THAT(reason("bob"), HasSubstr("permissions"));
  fs::permissions(top / "bob", fs::perms::owner_all);
}

TEST_F(Importing, AnArchivesFoldersAreNotMadeOnTheDisk) {
  const auto work = fresh();
  intake =
      take_in(zip({"kim/p/src/a.c", "kim/p/doc/a.c.txt", "lee/a.c"}), languages(), options, work);
  EXPECT_THAT(loaded(0), ElementsAre("src/a.c"));
  for (const auto& entry : fs::recursive_directory_iterator(work / "unpacked")) {
    EXPECT_NE(entry.path().filename(), "kim");
  }
}

TEST_F(Importing, AZipWithinAFolderMayHoldTheClass) {
  EXPECT_THAT(take_both({{"export.zip", zipped({"kim/a.c", "lee.c"})}}),
              ElementsAre("kim: export.zip/kim/a.c", "lee: export.zip/lee.c"));
}

TEST_F(Importing, NoSubmissionsAtAllIsAnError) {
  EXPECT_THAT(refusal_of([&] { take(folder({"README.md"})); }), HasSubstr("holds no submissions"));
  EXPECT_THAT(refusal_of([&] { take(path() / "missing.zip"); }), HasSubstr("missing.zip"));
}

}  // namespace
}  // namespace grader::course
