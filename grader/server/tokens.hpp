// A token is in a person's link, and is their key to the API. Their browser keeps a session, which
// is a hash of the token, and the database keeps only a hash of that.
#pragma once

#include <string>

namespace grader::server {

std::string new_token();  // 256 random bits
std::string session_of(const std::string& token);
std::string stored_hash_of(const std::string& session);
// What each of our forms holds, and another site cannot know.
std::string csrf_token_of(const std::string& session);

}  // namespace grader::server
