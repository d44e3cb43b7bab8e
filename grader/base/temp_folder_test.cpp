#include "base/temp_folder.hpp"

#include <sys/stat.h>

#include "base/folder_names.hpp"
#include "base/testing.hpp"

namespace grader {
namespace {

using TempFolders = InFolder;

TEST_F(TempFolders, OneIsPrivateAndGoesWithItsOwner) {
  {
    const TempFolder folder(path());
    write_file(folder.path() / "a/b", "x");
    EXPECT_EQ(fs::status(folder.path()).permissions(), fs::perms::owner_all);
  }
  EXPECT_TRUE(fs::is_empty(path()));
}

TEST_F(TempFolders, ANewOneRemovesTheAbandonedAndNoOther) {
  const TempFolder living(path());
  const auto abandoned = write(living.path().filename().string() + "x/file", "");
  const auto lock = write(living.path().filename().string() + "x.lock", "");
  const auto other = write("other/file", "");
  const TempFolder next(path());
  EXPECT_FALSE(fs::exists(abandoned.parent_path()));
  EXPECT_FALSE(fs::exists(lock));
  EXPECT_TRUE(fs::exists(living.path()));
  EXPECT_TRUE(fs::exists(other));
}

TEST_F(TempFolders, EmptyingFollowsNoLink) {
  const auto kept = write("outside/kept", "");
  make_folders(path() / "scratch/inner");
  fs::create_directory_symlink(kept.parent_path(), path() / "scratch/link");
  fs::create_directory_symlink(kept.parent_path(), path() / "scratch/inner/link");
  EXPECT_FALSE(empty_folder(path() / "scratch/link"));
  EXPECT_TRUE(empty_folder(path() / "scratch"));
  EXPECT_TRUE(fs::is_empty(path() / "scratch"));
  EXPECT_TRUE(fs::exists(kept));
}

TEST_F(TempFolders, EmptyingCopesWithClosedFoldersDeeperThanAnyPath) {
  const std::string name(100, 'd');
  write("hoisted-0/hoisted-1/file", "");
  Fd folder = open_folder(AT_FDCWD, path().c_str());
  for (int depth = 0; depth < 100; ++depth) {
    ASSERT_EQ(::mkdirat(folder.get(), name.c_str(), 0700), 0);
    Fd inner = open_folder(folder.get(), name.c_str());
    if (depth > 0) ::fchmod(folder.get(), 0);
    folder = std::move(inner);
  }
  EXPECT_TRUE(empty_folder(path()));
  EXPECT_TRUE(fs::is_empty(path()));
}

}  // namespace
}  // namespace grader
