// The folder that --data names, held by one server at a time.
#pragma once

#include "server/database.hpp"

namespace grader::server {

class DataFolder {
 public:
  static constexpr const char* kLinks = "links.csv";

  // Makes it, closed to other users. Throws InputError.
  explicit DataFolder(const fs::path& path);

  const fs::path& path() const { return path_; }
  // Adds rows to links.csv, which is never read.
  void export_links(const Database::NewTokens& tokens, const std::string& url) const;

 private:
  fs::path path_;
  Fd lock_;
};

inline std::string link_for(const std::string& url, const std::string& token) {
  return url + "/link/" + token;
}

}  // namespace grader::server
