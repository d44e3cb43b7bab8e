#include "server/data_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "course/gradebook/cells.hpp"

namespace grader::server {

DataFolder::DataFolder(const fs::path& path) : path_(path) {
  try {
    make_private_folders(path);
  } catch (const JudgeError& error) {
    throw InputError(error.cause(), "choose another --data");
  }
  lock_ = Fd(::open((path / ".server-lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock_)
    throw InputError(fmt::format("cannot write in {}: {}", path.string(), errno_text()),
                     "choose another --data");
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0)
    throw InputError("another server is using " + path.string(),
                     "stop it, or choose another --data");
}

void DataFolder::export_links(const Database::NewTokens& tokens, const std::string& url) const {
  const auto name = path_ / kLinks;
  const Fd file(::open(name.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file || ::fchmod(file.get(), 0600) != 0) throw_errno("write " + name.string());
  std::string text = size_of(file).count == 0 ? "student,student_id,role,token,link\r\n" : "";
  for (const auto& [person, token] : tokens) {
    text += course::csv_line(
        {person->student.name, person->student.id, person->role(), token, link_for(url, token)});
  }
  write_all(file.get(), text, name);
  if (::fsync(file.get()) != 0) throw_errno("write " + name.string());
}

}  // namespace grader::server
