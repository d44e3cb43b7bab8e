#include "base/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr auto kBom = "\xef\xbb\xbf"sv;

std::optional<std::string> convert(std::string_view bytes, const char* encoding,
                                   const char* target = "UTF-8") {
  iconv_t converter = ::iconv_open(target, encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text;
  std::array<char, 16384> block;
  char* from = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  for (bool valid = true; valid && unread != 0;) {
    char* to = block.data();
    std::size_t room = block.size();
    const auto result = ::iconv(converter, &from, &unread, &to, &room);
    valid = result != static_cast<std::size_t>(-1) || errno == E2BIG;
    text.append(block.data(), to);
  }
  ::iconv_close(converter);
  if (unread != 0) return std::nullopt;
  return text;
}

// The size of the UTF-8 character at the front, or 0 if there is none.
std::size_t character_size(std::string_view bytes) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                     static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  return size > 0 ? size : 0;
}

// By its BOM or, lacking one, by ASCII's zero in every other byte.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  const auto sample = bytes.substr(0, 1024);
  std::size_t little = 0;
  std::size_t big = 0;
  const auto is_ascii_text = [](char c) { return is_space(c) || (c >= ' ' && c <= '~'); };
  for (std::size_t i = 0; i + 1 < sample.size(); i += 2) {
    little += is_ascii_text(sample[i]) && sample[i + 1] == 0 ? 1 : 0;
    big += sample[i] == 0 && is_ascii_text(sample[i + 1]) ? 1 : 0;
  }
  if (bytes.size() < 4 || std::max(little, big) * 4 <= sample.size()) return nullptr;
  return little > big ? "UTF-16LE" : "UTF-16BE";
}

// Empty unless the bytes are UTF-16 or UTF-32.
std::optional<std::string> from_wide(std::string_view bytes) {
  const char* encoding = wide_encoding(bytes);
  return encoding != nullptr ? convert(bytes, encoding) : std::nullopt;
}

// Empty unless the bytes are Korean in CP949. Being valid is not enough: "ção" and "’s" in
// Windows-1252 are too, but as Hanja and rare syllables, which real Korean has few of.
std::optional<std::string> from_korean(std::string_view bytes) {
  std::size_t common = 0;
  std::size_t rare = 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
    const auto lead = static_cast<unsigned char>(bytes[i]);
    if (lead < 0x80) continue;
    const auto trail = static_cast<unsigned char>(bytes[++i]);
    ++(lead >= 0xa1 && lead <= 0xc8 && trail >= 0xa1 ? common : rare);
  }
  return common >= rare ? convert(bytes, "CP949") : std::nullopt;
}

// Keeps what is UTF-8, so that one stray byte in a comment does not garble the string literals.
std::string from_western(std::string_view bytes) {
  std::array<std::string, 256> characters;
  std::string text;
  while (!bytes.empty()) {
    const auto size = character_size(bytes);
    auto& character = characters.at(static_cast<unsigned char>(bytes[0]));
    if (size == 0 && character.empty()) {
      character = convert(bytes.substr(0, 1), "CP1252").value_or("\ufffd");
    }
    text += size == 0 ? character : bytes.substr(0, size);
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

std::string with_plain_lines(std::string_view text) {
  while (text.starts_with(kBom)) text.remove_prefix(kBom.size());
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // DOS's end-of-file mark
  // Classic Mac OS's line ends, even where an editor has since added a final LF.
  const bool cr_only = text.size() < 2 || !contains(text.substr(0, text.size() - 1), "\n");
  std::string result;
  result.reserve(text.size() + 1);
  while (!text.empty()) {
    const auto run = std::min(text.find('\r'), text.size());
    const auto next = std::min(text.find_first_not_of('\r', run), text.size());
    result.append(text.substr(0, run));
    if (next == text.size() || text[next] != '\n') {
      result.append(next - run, cr_only || next == text.size() ? '\n' : '\r');
    }
    text.remove_prefix(next);
  }
  return result;
}

// A name is too short for `from_korean` to count on: the "úñ" of CP437 is a common symbol in CP949.
// Syllables and Hanja, though, would be box-drawing characters there.
bool has_korean_letter(std::string_view bytes) {
  for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
    const auto lead = static_cast<unsigned char>(bytes[i]);
    if (lead < 0x80) continue;
    const auto trail = static_cast<unsigned char>(bytes[++i]);
    if (lead >= 0xb0 && trail >= 0xa1) return true;
  }
  return false;
}

std::optional<std::string> normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
  if (size < 0) return std::nullopt;
  std::string result(reinterpret_cast<char*>(mapped), size);
  std::free(mapped);
  return result;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    std::uint64_t word = 0;
    if (bytes.size() >= sizeof word) {
      std::memcpy(&word, bytes.data(), sizeof word);
      if ((word & 0x8080808080808080) == 0) {
        bytes.remove_prefix(sizeof word);
        continue;
      }
    }
    const auto size = character_size(bytes);
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::optional<std::string> decode_text(std::string_view bytes) {
  auto text = from_wide(bytes);
  if (!text && bytes.starts_with(kBom)) bytes.remove_prefix(kBom.size());
  if (!text && is_utf8(bytes)) text = bytes;
  if (!text) text = from_korean(bytes);
  if (!text) text = from_western(bytes);
  const auto controls = std::count_if(text->begin(), text->end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c);
  });
  const bool mostly_text = static_cast<std::size_t>(controls) <= 4 + text->size() / 20;
  if (!mostly_text || contains(*text, "\0"sv)) return std::nullopt;
  return with_plain_lines(*text);
}

Contents clean_test_data(Contents data) {
  const auto bytes = data.view();
  auto converted = from_wide(bytes);
  if (!converted && !is_utf8(bytes)) converted = from_korean(bytes);
  const bool clean = !converted && !bytes.starts_with(kBom) && !contains(bytes, "\r") &&
                     (bytes.empty() || bytes.ends_with('\n'));
  if (clean) return data;
  auto text = with_plain_lines(converted ? std::string_view(*converted) : bytes);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return Contents(std::move(text));
}

EditableText open_for_editing(std::string_view bytes) {
  if (const char* encoding = wide_encoding(bytes)) {
    // Naming the byte order makes the BOM a character like any other.
    const bool little = bytes.starts_with("\xff\xfe");
    if (encoding == "UTF-16"sv) encoding = little ? "UTF-16LE" : "UTF-16BE";
    if (encoding == "UTF-32"sv) encoding = little ? "UTF-32LE" : "UTF-32BE";
    if (auto text = convert(bytes, encoding)) return {std::move(*text), encoding};
  } else if (!bytes.starts_with(kBom) && !is_utf8(bytes)) {
    if (auto text = from_korean(bytes)) return {std::move(*text), "CP949"};
  }
  return {std::string(bytes)};
}

std::string saved_bytes(const EditableText& edited) {
  if (edited.encoding == nullptr) return edited.text;
  if (auto bytes = convert(edited.text, "UTF-8", edited.encoding)) return std::move(*bytes);
  throw JudgeError(std::string("cannot write the text as ") + edited.encoding);
}

std::string decode_file_name(std::string_view bytes) {
  auto name = normalised(bytes, UTF8PROC_COMPOSE);
  if (!name && has_korean_letter(bytes)) name = convert(bytes, "CP949");
  if (!name) name = convert(bytes, "CP437");
  return name ? *name : from_western(bytes);
}

std::string fold_name(std::string_view name) {
  const auto folded = normalised(name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  return folded ? *folded : lower(name);
}

std::string without_accents(std::string_view name) {
  return normalised(name, UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK).value_or(std::string(name));
}

}  // namespace grader
