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

using RawDigest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

RawDigest digest_in(SHA256_CTX& state) {
  RawDigest digest{};
  SHA256_Final(digest.data(), &state);
  return digest;
}

RawDigest digest_of(std::string_view bytes) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  return digest_in(state);
}

std::string in_hexadecimal(const RawDigest& digest) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace

std::string sha256(std::string_view bytes) { return in_hexadecimal(digest_of(bytes)); }

std::string sha256_in_base64(std::string_view bytes) {
  const auto digest = digest_of(bytes);
  std::array<unsigned char, 2 * sizeof(RawDigest)> text{};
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
  return in_hexadecimal(digest_in(state));
}

Key& Key::add(std::string_view part) {
  constexpr std::size_t kLongPart = 4096;
  parts_ += std::to_string(part.size()) + ":";
  parts_ += part.size() > kLongPart ? std::string_view(sha256(part)) : part;
  return *this;
}

}  // namespace grader
