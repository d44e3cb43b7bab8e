#include "base/hash.hpp"

// The EVP interface that replaces these calls reads configuration and loads a provider, which
// costs every command milliseconds.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <cerrno>

namespace grader {
namespace {

std::string digest_in(SHA256_CTX& state) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Final(digest.data(), &state);
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  return digest_in(state);
}

std::string sha256_in_base64(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::array<unsigned char, 2 * digest.size()> text{};
  return {text.data(), text.data() + EVP_EncodeBlock(text.data(), digest.data(), digest.size())};
}

std::string sha256(const Fd& file) {
  SHA256_CTX state;
  SHA256_Init(&state);
  std::array<char, 64 << 10> block;
  while (const auto size = ::read(file.get(), block.data(), block.size())) {
    if (size < 0 && errno != EINTR) return {};
    if (size > 0) SHA256_Update(&state, block.data(), size);
  }
  return digest_in(state);
}

Key& Key::add(std::string_view part) {
  constexpr std::size_t kLongPart = 4096;
  parts_ += std::to_string(part.size()) + ":";
  parts_ += part.size() > kLongPart ? std::string_view(sha256(part)) : part;
  return *this;
}

}  // namespace grader
