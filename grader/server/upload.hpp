// Turns what a student sends into a program.
#pragma once

#include "base/temp_folder.hpp"
#include "server/catalogue.hpp"
#include "server/http.hpp"

namespace grader::server {

inline constexpr Bytes kLargestUpload = mebibytes(8);
inline constexpr std::size_t kMostUploadedFiles = 500;

// A relative path that stays in its folder, or nothing. Throws InputError if it is too long.
std::string plain_upload_name(std::string_view name, const std::string& encoding);

// The parts named "file", with archives unpacked, and without what tools leave behind. `work` is
// for temporary folders. Throws InputError.
Files uploaded_files(const std::vector<FormPart>& form, const std::string& encoding,
                     const fs::path& work);

// The files as `grade` takes them in.
class StagedProgram {
 public:
  StagedProgram(const Files& files, const ServedAssignment& assignment, std::size_t problem,
                const engine::Languages& languages, const fs::path& work);

  const course::Submission& submission() const { return intake_.submissions.front(); }

 private:
  TempFolder folder_;
  course::Intake intake_;
};

}  // namespace grader::server
