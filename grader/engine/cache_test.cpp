#include "engine/cache.hpp"

#include <thread>

#include "base/hash.hpp"
#include "base/testing.hpp"

namespace grader::engine {
namespace {

class Caching : public InFolder {
 protected:
  static std::string key(std::string_view name) { return Key(name).digest(); }
  static fs::path store(Cache& cache, std::string_view name) {
    return cache.store(key(name), {{"program", "code", true}, {"classes/data", "12345"}});
  }
  static void age(const fs::path& entry, int hours) {
    fs::last_write_time(entry, fs::file_time_type::clock::now() - std::chrono::hours(hours));
  }
};

TEST(Hash, Sha256GivesThePublishedDigest) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Hash, AKeyMindsWherePartsEndAndEveryByteOfALongOne) {
  EXPECT_NE(Key("a").add("bc").digest(), Key("ab").add("c").digest());
  EXPECT_NE(Key("k").add_each(Strings{"a"}).add_each(Strings{}).digest(),
            Key("k").add_each(Strings{}).add_each(Strings{"a"}).digest());
  const std::string head(10'000, 'x');
  EXPECT_NE(Key(head + "a").digest(), Key(head + "b").digest());
}

TEST_F(Caching, AnEntryOutlivesTheProcessThatStoredIt) {
  {
    Cache first(path());
    EXPECT_FALSE(first.find(key("a")));
    store(first, "a");
  }
  Cache second(path());
  EXPECT_EQ(text_of(second.find(key("a")).value() / "classes/data"), "12345");
  EXPECT_FALSE(second.find(key("b")));
}

TEST_F(Caching, ADamagedEntryIsAMissAndIsReplaced) {
  const std::vector<std::function<void(const fs::path&)>> damages = {
      [](const fs::path& entry) { write_file(entry / "classes/data", "12346"); },
      [](const fs::path& entry) { write_file(entry / "classes/data", ""); },
      [](const fs::path& entry) { fs::remove(entry / "program"); },
      [](const fs::path& entry) { fs::permissions(entry / "program", fs::perms::owner_read); },
      [](const fs::path& entry) { fs::remove(entry / ".manifest"); },
      [](const fs::path& entry) { fs::resize_file(entry / ".manifest", 79); },
      [](const fs::path& entry) {
        fs::remove_all(entry);
        write_file(entry, "a file");
      }};
  Cache cache(path());
  auto entry = store(cache, "a");
  for (const auto& damage : damages) {
    damage(entry);
    EXPECT_FALSE(cache.find(key("a"))) << &damage - damages.data();
    entry = store(cache, "a");
    EXPECT_EQ(cache.find(key("a")), entry);
  }
}

TEST_F(Caching, ALargeFileIsHashedOnlyOnceItHasChanged) {
  Cache cache(path());
  std::string large(mebibytes(4).count, 'a');
  const auto entry = cache.store(key("a"), {{"large", large}});
  // With a false hash in the manifest, only a file that is not read can pass.
  write_file(entry / ".manifest",
             replace_all(text_of(entry / ".manifest"), sha256(large), sha256("")));
  EXPECT_TRUE(cache.find(key("a")));
  std::this_thread::sleep_for(std::chrono::milliseconds(30));  // past the tick of files' times
  large[7] = 'b';
  write_file(entry / "large", large);
  age(entry / "large", 1);
  EXPECT_FALSE(cache.find(key("a")));
}

TEST_F(Caching, AMovedFileIsKeptUntilItsEntryIsForgotten) {
  Cache cache(path());
  cache.store(key("a"), {{.name = "large", .bytes = {}, .moved_from = write("made", "content")}});
  EXPECT_EQ(text_of(cache.find(key("a")).value() / "large"), "content");
  cache.forget(key("a"));
  EXPECT_FALSE(cache.find(key("a")));
}

TEST_F(Caching, ConcurrentStoresOfOneKeyAllGetOneWholeEntry) {
  constexpr int kKeys = 20;
  const auto work = [&](const std::string& own) {
    Cache cache(path());
    for (int i = 0; i < kKeys; ++i) {
      const auto entry = cache.store(key(std::to_string(i)), {{"a", own}, {"b", own}});
      EXPECT_EQ(text_of(entry / "a"), text_of(entry / "b"));
      EXPECT_EQ(cache.find(key(std::to_string(i))), entry);
    }
  };
  std::vector<std::thread> threads;
  for (const char* own : {"1", "2", "3", "4"}) threads.emplace_back(work, own);
  for (auto& thread : threads) thread.join();
  EXPECT_EQ(list_folder(path() / "v1").size(), kKeys);
}

TEST_F(Caching, WhereItCannotWriteItWarnsAndKeepsEntriesForItsOwnLife) {
  fs::path entry;
  {
    Cache cache(write("file", "") / "cache");  // unwritable even for root
    EXPECT_THAT(warnings_of([&] { entry = store(cache, "a"); }), HasSubstr("not writable"));
    EXPECT_EQ(text_of(cache.find(key("a")).value() / "program"), "code");
  }
  EXPECT_FALSE(fs::exists(entry));
}

TEST_F(Caching, TheLeastRecentlyUsedEntriesAreEvicted) {
  {
    Cache earlier(path());
    age(store(earlier, "oldest, but used again"), 9);
    age(store(earlier, "older"), 8);
    age(store(earlier, "old"), 7);
  }
  {
    Cache later(path(), kibibytes(48));  // three entries
    ASSERT_TRUE(later.find(key("oldest, but used again")));
    store(later, "new");
  }
  Cache cache(path());
  EXPECT_EQ(cache.usage().entries, 3);
  EXPECT_FALSE(cache.find(key("older")));
}

TEST_F(Caching, WhileItLivesItDropsOldEntriesButNoneThatItHolds) {
  Cache cache(path(), kibibytes(48));
  const auto test = store(cache, "a test");
  const auto checker = cache.lease(store(cache, "a checker"));
  for (int i = 0; i < 20; ++i) {
    for (const auto& entry : {test, *checker, *cache.lease(store(cache, std::to_string(i)))}) {
      age(entry, 2);
    }
  }
  EXPECT_TRUE(cache.find(key("a test")));
  EXPECT_TRUE(cache.find(key("a checker")));
  // The space is really free: nothing waits in a folder of the cache's own.
  const auto is_program = [](const fs::path& file) { return file.filename() == "program"; };
  EXPECT_EQ(std::count_if(fs::recursive_directory_iterator(path()), {}, is_program), 4);
}

TEST_F(Caching, AnEntryThatMayBeRunningIsNotEvicted) {
  {
    Cache cache(path(), Bytes{1});
    store(cache, "a");
  }
  EXPECT_TRUE(Cache(path()).find(key("a")));
}

TEST_F(Caching, ClearingSparesWhatIsNoEntry) {
  const auto notes = write("notes.txt", "mine");
  Cache cache(path());
  store(cache, "a");
  EXPECT_EQ(cache.usage().size, kibibytes(16));
  cache.clear();
  EXPECT_EQ(cache.usage().entries, 0);
  EXPECT_EQ(text_of(notes), "mine");
}

}  // namespace
}  // namespace grader::engine
