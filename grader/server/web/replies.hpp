// The kinds of reply, and the addresses of pages.
#pragma once

#include "server/web/visit.hpp"

namespace grader::server {

// `name` is a template in assets/, without ".html".
Response page(const Visit& visit, const std::string& name, const std::string& title, Fields fields);
// A page, or JSON for the API.
Response error_reply(const Visit& visit, unsigned status, const std::string& why);
Response redirect(const std::string& path);
Response file_reply(const fs::path& file, const std::string& type);
// `write` is given the name of a temporary file.
Response written_file(const Visit& visit, const std::string& type,
                      const std::function<void(const fs::path&)>& write);
Response as_download(Response response, const std::string& filename);

std::string problem_path(const ServedAssignment& assignment, const ServedProblem& problem);
std::string class_path(const ServedAssignment& assignment);
std::string student_path(const ServedAssignment& assignment, Id student);
std::string submission_path(Id submission);

}  // namespace grader::server
