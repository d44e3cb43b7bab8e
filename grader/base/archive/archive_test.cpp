#include <archive.h>
#include <archive_entry.h>

#include "base/archive/unpack.hpp"
#include "base/archive/zip_writer.hpp"
#include "base/encoding.hpp"
#include "base/testing.hpp"

namespace grader {
namespace {

struct Packed {
  std::string name{}, bytes = "x";
  unsigned mode = AE_IFREG | 0644;
  unsigned flags = 0;   // of a zip entry
  std::string extra{};  // of a zip entry
  std::string link{};   // of a tar entry
};

std::string little(std::size_t value, int size) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xff);
  return bytes;
}

std::uint32_t crc_of(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
  }
  return ~crc;
}

// Byte by byte, since libarchive would not write such names and flags.
std::string zip_of(const std::vector<Packed>& entries) {
  std::string body;
  std::string directory;
  for (const auto& entry : entries) {
    const auto size = little(entry.bytes.size(), 4);
    const auto common = little(20, 2) + little(entry.flags, 2) + little(0, 4) + little(0x5a21, 2) +
                        little(crc_of(entry.bytes), 4) + size + size +
                        little(entry.name.size(), 2) + little(entry.extra.size(), 2);
    directory += "PK\1\2\24\3" + common + little(0, 8) + little(entry.mode, 2) +
                 little(body.size(), 4) + entry.name + entry.extra;
    body += "PK\3\4" + common + entry.name + entry.extra + entry.bytes;
  }
  return body + directory + "PK\5\6" + little(0, 4) + repeated(little(entries.size(), 2), 2) +
         little(directory.size(), 4) + little(body.size(), 4) + little(0, 2);
}

std::string packed_as(const char* extension, const std::vector<Packed>& entries) {
  std::string bytes(1 << 16, '\0');
  std::size_t used = 0;
  auto* writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, extension);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& entry : entries) {
    auto* header = archive_entry_new();
    archive_entry_set_pathname(header, entry.name.c_str());
    archive_entry_set_mode(header, entry.mode);
    archive_entry_set_size(header, static_cast<la_int64_t>(entry.bytes.size()));
    if (!entry.link.empty()) archive_entry_set_hardlink(header, entry.link.c_str());
    archive_write_header(writer, header);
    archive_write_data(writer, entry.bytes.data(), entry.bytes.size());
    archive_entry_free(header);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

class Unpack : public InFolder {
 protected:
  // "name=bytes" or "name: refusal" for each entry.
  Strings unpacked(std::string_view bytes, const std::string& encoding = {}) {
    remove_folder(path() / "out");
    Strings lines;
    for (const auto& entry :
         unpack(write("a", bytes), "class.zip", path() / "out", budget, Placing::ByName, encoding)
             .entries) {
      EXPECT_TRUE(entry.file.empty() || is_within(entry.file, path() / "out"));
      lines.push_back(entry.name +
                      (entry.file.empty() ? ": " + entry.refusal : "=" + text_of(entry.file)));
    }
    return lines;
  }
  std::string refusal(std::string_view bytes) {
    return refusal_of([&] { unpacked(bytes); });
  }

  UnpackBudget budget{kibibytes(64), mebibytes(1), 1000};
};

TEST_F(Unpack, ANameThatWasComposedKeepsItsSpelling) {
  const std::string decomposed = "\u1100\u1175\u11b7";
  const auto bytes = zip_of({{.name = "김/a.c", .flags = 0x800},
                             {.name = "./" + decomposed + "/a.c", .flags = 0x800},
                             {decomposed + "\\b.c"},
                             {"\xb1\xe8/c.c"}});
  const auto entries = unpack(write("a", bytes), "class.zip", path() / "out", budget).entries;
  Strings spellings;
  spellings.reserve(entries.size());
  for (const auto& entry : entries) spellings.push_back(entry.spelling);
  EXPECT_THAT(spellings, ElementsAre("", decomposed + "/a.c", decomposed + "/b.c", ""));
}

TEST_F(Unpack, NamesInEveryEncodingArriveComposed) {
  const std::string decomposed = "\u1100\u1175\u11b7";
  const auto field = "up" + little(10, 2) + "\1" + little(crc_of("_.c"), 4) + "박.c";
  EXPECT_THAT(
      unpacked(zip_of({{.name = "이.c", .flags = 0x800},
                       {.name = "_.c", .extra = field},
                       {"최.c"},
                       {decomposed + ".c"},
                       {.name = decomposed + ".h", .flags = 0x800},
                       {"\xb1\xe8\xc3\xb6\xbc\xf6\\\x8c\x63.c"},
                       {".\\a//b.c"}}),
               "CP949"),
      ElementsAre("이.c=x", "박.c=x", "최.c=x", "김.c=x", "김.h=x", "김철수/똠.c=x", "a/b.c=x"));
  EXPECT_EQ(text_of(path() / "out/김철수/똠.c"), "x");
}

TEST_F(Unpack, OneEncodingIsChosenForAllTheNames) {
  const auto korean = [](const char* name) { return Packed{saved_bytes({name, "CP949"})}; };
  const std::vector entries = {korean("최.c"), korean("학생하나.c"), korean("학생다섯.c")};
  for (const auto& bytes : {zip_of(entries), packed_as("a.tar.gz", entries)})
    EXPECT_THAT(unpacked(bytes), ElementsAre("최.c=x", "학생하나.c=x", "학생다섯.c=x"));
  EXPECT_THAT(unpacked(zip_of({{"M\x81ller.c"}, {"N\xa3\xa4\x65z.c"}})),
              ElementsAre("Müller.c=x", "Núñez.c=x"));
}

TEST_F(Unpack, AWrongGuessMakesNoFolderOfHalfACharacter) {
  for (const char* page : {"CP932", "BIG5", "GBK"}) {
    for (unsigned lead = 0x81; lead <= 0xfe; ++lead) {
      const std::string letter{static_cast<char>(lead), '\\'};
      if (!is_valid_in(letter, page) || to_utf8(letter, page).ends_with('\\')) continue;
      EXPECT_THAT(unpacked(zip_of({{letter + "a.c"}, {letter + "b" + letter}})),
                  ElementsAre(Not(HasSubstr("/")), Not(HasSubstr("/"))));
    }
  }
}

TEST_F(Unpack, BadEntriesSpoilNothingElse) {
  const auto zip = zip_of({{"../a"},
                           {"b\\..\\..\\a"},
                           {"/a"},
                           {"C:\\a"},
                           {"link", "..", AE_IFLNK | 0777},
                           {.name = "secret", .bytes = repeated("x", 20), .flags = 1},
                           {"broken", "intact"},
                           {"big", repeated("x", 70000)},
                           {repeated("d/", 70) + "a"},
                           {repeated("n", 3000)},
                           {.name = "\xff\xff", .flags = 0x800},
                           {"link/a..c"}});
  EXPECT_THAT(unpacked(replace_all(zip, "intact", "intakt")),
              ElementsAre(HasSubstr("climbs"), HasSubstr("climbs"), HasSubstr("absolute"),
                          HasSubstr("absolute"), "link: it is a link", HasSubstr("encrypted"),
                          HasSubstr("damaged"), "big: it is larger than 64 KiB", HasSubstr("deep"),
                          HasSubstr("longer"), HasSubstr("no name"), "link/a..c=x"));
  EXPECT_FALSE(is_file(path() / "out/broken"));
  EXPECT_THAT(unpacked(packed_as(".tar", {{"./", "", AE_IFDIR | 0755},
                                          {.name = "hard", .bytes = "", .link = "../a"},
                                          {"pipe", "", AE_IFIFO | 0644},
                                          {"./a.c"}})),
              ElementsAre("hard: it is a link", HasSubstr("pipe, not"), "a.c=x"));
}

TEST_F(Unpack, ALinkIsReportedButNotMade) {
  const auto zip = zip_of(
      {{"b/1.in", "../a/1.in", AE_IFLNK | 0777}, {"../up", "a", AE_IFLNK | 0777}, {"plain"}});
  const auto entries = unpack(write("a", zip), "p.zip", path() / "out", budget).entries;
  ASSERT_EQ(entries.size(), 3);
  EXPECT_EQ(entries[0].link, "../a/1.in");
  EXPECT_FALSE(fs::is_symlink(path() / "out/b/1.in"));
  EXPECT_EQ(entries[1].link, "");
  EXPECT_EQ(entries[2].link, "");
}

TEST_F(Unpack, FilesThatCannotHaveTheirPlaceAreKeptElsewhere) {
  const auto name = repeated("김", 100) + ".c";
  EXPECT_THAT(unpacked(zip_of({{"a", "1"}, {"a", "2"}, {"a/b", "3"}, {"d/e"}, {"d", "4"}, {name}})),
              ElementsAre("a=1", "a=2", "a/b=3", "d/e=x", "d=4", name + "=x"));
}

TEST_F(Unpack, EveryFormatKeepsTheExecutableBit) {
  for (const char* extension : {".zip", ".tar", ".tar.gz", ".tar.xz", ".tar.bz2", ".7z"}) {
    EXPECT_TRUE(looks_like_archive(std::string("A") + extension));
    EXPECT_THAT(unpacked(packed_as(extension, {{"v/run", "1", AE_IFREG | 04755}, {"v/a"}})),
                ElementsAre("v/run=1", "v/a=x"));
    EXPECT_EQ(::access((path() / "out/v/run").c_str(), X_OK), 0) << extension;
    EXPECT_NE(::access((path() / "out/v/a").c_str(), X_OK), 0) << extension;
  }
}

TEST_F(Unpack, ADownloadCutAnywhereSaysSo) {
  const auto zip = zip_of({{"a.c"}, {"inner.zip", zip_of({{"b.c"}})}, {"c.c"}});
  for (std::size_t size = 4; size < zip.size(); ++size) {
    EXPECT_THAT(refusal(zip.substr(0, size)), StartsWith("class.zip is cut short")) << size;
  }
  const std::vector<Packed> entries = {{"a.c"}, {"b.c", repeated("x", 2000)}};
  EXPECT_THAT(refusal(packed_as(".tar", entries).substr(0, 2048)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(packed_as(".tar.gz", entries).substr(0, 80)), HasSubstr("cut short"));
  EXPECT_THAT(refusal("<html>Sign in</html>"), HasSubstr("is not a zip"));
  EXPECT_THAT(refusal(""), HasSubstr("is not a zip"));
}

TEST_F(Unpack, TheBudgetCountsWhatReallyComesOut) {
  const std::vector<Packed> bomb = {{"bomb", std::string(2 << 20, 'x')}, {"a.c"}};
  const auto lying = replace_all(packed_as(".zip", bomb), little(2 << 20, 4), little(9, 4));
  EXPECT_THAT(unpacked(lying), ElementsAre(StartsWith("bomb: it is "), "a.c=x"));
  EXPECT_THAT(refusal(packed_as(".tar.gz", bomb)), HasSubstr("unpacks to more than"));
  budget.entries = 1;
  EXPECT_THAT(refusal(zip_of({{"a"}, {"b"}})), HasSubstr("more than the 1 files"));
}

TEST_F(Unpack, AWrittenZipAppearsWholeAndReadsBack) {
  ZipWriter(path() / "abandoned.zip").add("a", "b");
  EXPECT_TRUE(fs::is_empty(path()));
  ZipWriter writer(path() / "feedback.zip");
  writer.add("김철수/a.txt", "좋아요");
  writer.add("empty", "");
  EXPECT_FALSE(is_file(path() / "feedback.zip"));
  writer.finish();
  const auto bytes = text_of(path() / "feedback.zip");
  EXPECT_NE(bytes[7] & 8, 0) << "the name is flagged as UTF-8";
  EXPECT_EQ(bytes.substr(10, 4), little(0x00210000, 4)) << "1980-01-01";
  EXPECT_THAT(unpacked(bytes), ElementsAre("김철수/a.txt=좋아요", "empty="));
}

}  // namespace
}  // namespace grader
