#include "server/tokens.hpp"

#include <openssl/rand.h>

#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace grader::server {

std::string new_token() {
  std::array<unsigned char, 32> bytes{};
  if (::RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw HostError("no random numbers can be had");
  return sha256({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::string session_of(const std::string& token) { return sha256("session " + token); }
std::string stored_hash_of(const std::string& session) { return sha256("stored " + session); }
std::string csrf_token_of(const std::string& session) { return sha256("csrf " + session); }

}  // namespace grader::server
