// Folders that hold many problems, in any of the formats.
#pragma once

#include <map>
#include <set>

#include "problem/formats/test_folder.hpp"
#include "problem/sites.hpp"

namespace grader::problem {

// A problem that has been found, but not read.
struct ListedProblem {
  fs::path path{};        // absolute
  fs::path collection{};  // the same
  std::string id{};       // its path in the collection: "testcase/boj/1753"
  std::string marker{};   // the file in it that tells its format; empty if none does

  // From the start of that file. Either may be empty.
  struct Heading {
    std::string title{}, url{};
  };
  Heading heading() const;
  // By the nearest folder that is named after one, or else by its URL. Empty if neither tells.
  std::string site() const;

  // Its programs get no file from outside the collection. Throws InputError, also if one of its
  // files lies outside.
  ProblemSpec load(const FolderOptions& options) const;
};

// Listing a problem costs one system call, and only a title or an unusual URL makes it read any. So
// there is no index that could go stale.
class Collections {
 public:
  static constexpr std::size_t kMaxFolders = 500'000;
  static constexpr int kMaxDepth = 10;

  // Throws InputError if one is no folder, or has too many.
  explicit Collections(const std::vector<fs::path>& folders);

  const std::vector<ListedProblem>& all() const { return problems_; }

  using Matches = std::vector<const ListedProblem*>;
  // By its id (1753), the end of its path (boj/1753), its URL or its whole title.
  Matches called(const std::string& name) const;
  // With no site, any will do.
  Matches at(const Address& address) const;
  // Those whose id or title holds every word.
  Matches search(const std::string& words) const;

 private:
  void scan(const fs::path& collection, const std::string& id, int depth,
            std::string& usual_marker);
  void add(ListedProblem problem);
  Matches with_id(const std::string& id) const;

  std::vector<ListedProblem> problems_;
  std::multimap<std::string, std::size_t> by_id_;  // the last part of it, folded
  std::set<std::string> paths_;
  std::size_t folders_ = 0;
};

// In any letter case.
bool has_every_word(std::string_view text, std::string_view words);

// Null if there is none. Throws InputError, which lists them, if there are several.
const ListedProblem* only_match(const Collections::Matches& matches, const std::string& name);

}  // namespace grader::problem
