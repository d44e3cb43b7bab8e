#include "base/written_files.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

class Written : public InFolder {
 protected:
  // One run's write. Returns its note.
  std::string run(const fs::path& name, std::string_view bytes) const {
    WrittenFiles files(path());
    files.write(name, bytes);
    return files.take_note();
  }
};

TEST_F(Written, OurOwnFileIsReplacedWithoutACopy) {
  EXPECT_EQ(run("a/b\nc", "one"), "");
  EXPECT_EQ(run("a/b\nc", "two"), "");
  EXPECT_EQ(text_of(path() / "a/b\nc"), "two");
  EXPECT_THAT(list_folder(path()), ElementsAre(path() / "a"));
}

TEST_F(Written, EachEditIsKeptOnceAndNoCopyReplacesAnother) {
  write("a", "foreign");
  EXPECT_THAT(run("a", "ours"), HasSubstr("kept/1"));
  write("a", "edited");
  EXPECT_THAT(run("a", "ours"), HasSubstr("kept/2"));
  EXPECT_EQ(run("a", "newer"), "");
  EXPECT_EQ(text_of(path() / "kept/1/a"), "foreign");
  EXPECT_EQ(text_of(path() / "kept/2/a"), "edited");
}

TEST_F(Written, ALinkInTheWayIsNotFollowed) {
  fs::create_symlink(write("mine", "mine"), path() / "a");
  EXPECT_NE(run("a", "ours"), "");
  EXPECT_EQ(text_of(path() / "mine"), "mine");
}

TEST_F(Written, AKilledRunsFilesAreStillOurs) {
  run("a", "one");
  std::string record;
  {
    WrittenFiles files(path());
    files.write("a", "two");
    record = text_of(path() / WrittenFiles::kRecord);
  }
  for (const char* left : {"one", "two"}) {  // killed before the rename, or after it
    write(WrittenFiles::kRecord, record + "half an entr");
    write("a", left);
    EXPECT_EQ(run("a", "three"), "") << left;
  }
}

TEST_F(Written, RemovingKeepsEditedFilesAndLeavesForeignOnes) {
  for (const char* name : {"d/x/plain", "d/edited", "d/spared", "d2/other"}) run(name, "ours");
  write("d/edited", "mine");
  write("d/foreign", "mine");
  WrittenFiles files(path());
  EXPECT_THAT(files.remove("d", {"d/spared"}), ElementsAre("d/edited", "d/x/plain"));
  EXPECT_THAT(files.take_note(), HasSubstr("d/edited"));
  EXPECT_THAT(list_folder(path() / "d"), ElementsAre(path() / "d/foreign", path() / "d/spared"));
  EXPECT_EQ(text_of(path() / "kept/1/d/edited"), "mine");
  EXPECT_TRUE(is_file(path() / "d2/other"));
}

TEST_F(Written, ARecordOfALaterFormatIsRefusedUntouched) {
  const auto record = write(WrittenFiles::kRecord, "grader files 2\n");
  EXPECT_THAT(refusal_of([&] { run("a", ""); }), HasSubstr("upgrade"));
  EXPECT_EQ(text_of(record), "grader files 2\n");
}

}  // namespace
}  // namespace grader
