#include "base/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr auto kBom = "\xef\xbb\xbf"sv;

enum class OnInvalid { Fail, UseLatin1 };

std::optional<std::string> convert(std::string_view bytes, const std::string& encoding,
                                   OnInvalid on_invalid = OnInvalid::Fail,
                                   const std::string& target = "UTF-8") {
  // To iconv, an empty name means the locale's encoding.
  if (encoding.empty()) return std::nullopt;
  iconv_t converter = ::iconv_open(target.c_str(), encoding.c_str());
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text;
  std::array<char, 16384> block;
  char* from = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  while (unread != 0) {
    char* to = block.data();
    std::size_t room = block.size() / 2;
    const bool invalid =
        ::iconv(converter, &from, &unread, &to, &room) == SIZE_MAX && errno != E2BIG;
    // The Hebrew and Vietnamese converters hold a letter back, in case an accent follows.
    room += block.size() / 2;
    if (invalid || unread == 0) ::iconv(converter, nullptr, nullptr, &to, &room);
    text.append(block.data(), to);
    if (!invalid) continue;
    if (on_invalid == OnInvalid::Fail || unread == 0) break;
    std::array<utf8proc_uint8_t, 4> letter;
    const auto size = utf8proc_encode_char(static_cast<unsigned char>(*from++), letter.data());
    text.append(letter.begin(), letter.begin() + size);
    --unread;
  }
  ::iconv_close(converter);
  if (unread != 0) return std::nullopt;
  return text;
}

// People and uchardet call Windows's code pages after the standards that they extend. That matters
// most for Shift_JIS, which to iconv has a yen sign in place of the backslash.
std::string as_windows_means_it(const std::string& name) {
  const auto key = replace_all(replace_all(lower(name), "-", ""), "_", "");
  if (contains({"shiftjis", "sjis", "mskanji"}, key)) return "CP932";
  if (contains({"euckr", "uhc", "ms949", "windows949", "ksc56011987"}, key)) return "CP949";
  if (contains({"gb2312", "euccn"}, key)) return "GBK";
  if (contains({"iso88591", "latin1", "windows1252"}, key)) return "CP1252";
  return name;
}

std::string ask_uchardet(std::string_view sample) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  // It names no Chinese, Japanese or Korean encoding before it has seen five common characters. So
  // it gets none of the shortest texts right, but about four in five when they are repeated.
  constexpr int kCopies = 5;
  for (int i = 0; i < kCopies; ++i)
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return as_windows_means_it(uchardet_get_charset(detector.get()));
}

// UTF-8 is marked by its BOM or by its form, which a stray byte in a pasted comment does not undo.
bool is_damaged_utf8(std::string_view bytes) {
  if (bytes.starts_with(kBom)) return true;
  std::size_t sound = 0;
  std::size_t stray = 0;
  while (!bytes.empty()) {
    const auto [code, size] = first_character(bytes);
    sound += size > 1 ? size : 0;
    stray += code < 0 ? 1 : 0;
    bytes.remove_prefix(size);
  }
  return sound > 5 * stray;
}

// UTF-16 or UTF-32, by its BOM or, lacking one, by ASCII's zero in every other byte. Naming the
// byte order makes the BOM a character like any other.
std::string wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  const auto sample = bytes.substr(0, 1024);
  std::size_t little = 0;
  std::size_t big = 0;
  const auto is_ascii_text = [](char c) { return is_space(c) || (c >= ' ' && c <= '~'); };
  for (std::size_t i = 0; i + 1 < sample.size(); i += 2) {
    little += is_ascii_text(sample[i]) && sample[i + 1] == 0 ? 1 : 0;
    big += sample[i] == 0 && is_ascii_text(sample[i + 1]) ? 1 : 0;
  }
  if (bytes.size() < 4 || std::max(little, big) * 4 <= sample.size()) return {};
  return little > big ? "UTF-16LE" : "UTF-16BE";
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
    const auto [code, size] = first_character(bytes);
    if (code < 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

bool is_unicode(std::string_view bytes) { return is_utf8(bytes) || !wide_encoding(bytes).empty(); }

bool is_valid_in(std::string_view bytes, const std::string& encoding) {
  return convert(bytes, encoding).has_value();
}

std::string parse_encoding(const std::string& name) {
  constexpr auto kAscii = "#\\{}[]|^~ azAZ09\n"sv;
  auto known = as_windows_means_it(name);
  if (!contains(name, "/") && convert(kAscii, known) == kAscii) return known;
  throw InputError(quote(name) +
                   " is no encoding for files that are not Unicode; give a code page from "
                   "`iconv -l`, such as cp949, gbk, big5, shift_jis, cp1251 or cp1252");
}

Encoding choose_encoding(const std::vector<std::string_view>& texts, const Encoding& preferred) {
  constexpr std::size_t kLargestSample = 65536;
  auto legacy = texts;
  std::erase_if(legacy, is_unicode);
  if (legacy.empty()) return {};
  const auto fits = [&](const std::string& name) {
    return std::ranges::all_of(legacy, [&](auto text) { return is_valid_in(text, name); });
  };
  if (!preferred.name.empty() && !preferred.is_assumed)
    return {preferred.name, !fits(preferred.name)};
  if (std::ranges::all_of(legacy, is_damaged_utf8)) return {"UTF-8", true};
  if (fits(preferred.name)) return preferred;
  std::string sample;
  for (const auto text : legacy) {
    for (const auto line : split_lines(text)) {
      if (sample.size() < kLargestSample && !is_utf8(line))
        sample.append(line.substr(0, kLargestSample)) += '\n';
    }
  }
  // Even if a few bytes do not fit it, since a file may have been cut inside a character.
  const auto named = ask_uchardet(sample);
  return {named != "UTF-8" && is_valid_in("", named) ? named : "CP1252", true};
}

std::string assumption_note(std::string_view subject, std::string_view encoding) {
  return fmt::format(
      "{} not valid UTF-8, so the encoding {} was assumed; if that is wrong, name the right one "
      "with --encoding",
      subject, encoding);
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  if (auto text = convert(bytes, wide_encoding(bytes))) return std::move(*text);
  if (is_utf8(bytes)) return std::string(bytes);
  auto name = encoding.empty() ? choose_encoding({bytes}).name : encoding;
  if (name.empty() || bytes.starts_with(kBom)) name = "UTF-8";
  auto text = convert(bytes, name, OnInvalid::UseLatin1);
  if (!text) throw JudgeError("iconv cannot read " + name + "; install the C library's converters");
  // iconv lets numbers pass that are too large for Unicode.
  return is_utf8(*text) ? std::move(*text) : printable(*text, true);
}

std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding) {
  if (contains(bytes, "\0"sv) && wide_encoding(bytes).empty()) return std::nullopt;
  const auto text = to_utf8(bytes, encoding);
  const auto controls = std::count_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c);
  });
  const bool mostly_text = static_cast<std::size_t>(controls) <= 4 + text.size() / 20;
  if (!mostly_text || contains(text, "\0"sv)) return std::nullopt;
  return with_plain_lines(text);
}

Contents clean_test_data(Contents data, const std::string& encoding) {
  const auto bytes = data.view();
  auto converted = convert(bytes, wide_encoding(bytes));
  if (!converted && !is_utf8(bytes) && !bytes.starts_with(kBom) && !contains(bytes, "\0"sv))
    converted = convert(bytes, encoding);
  const bool clean = !converted && !bytes.starts_with(kBom) && !contains(bytes, "\r") &&
                     (bytes.empty() || bytes.ends_with('\n'));
  if (clean) return data;
  auto text = with_plain_lines(converted ? std::string_view(*converted) : bytes);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return Contents(std::move(text));
}

EditableText open_for_editing(std::string_view bytes, const std::string& encoding) {
  const auto name = is_unicode(bytes) || bytes.starts_with(kBom) ? wide_encoding(bytes) : encoding;
  if (auto text = convert(bytes, name)) return {std::move(*text), name};
  return {std::string(bytes)};
}

std::string saved_bytes(const EditableText& edited) {
  if (edited.encoding.empty()) return edited.text;
  auto bytes = convert(edited.text, "UTF-8", OnInvalid::Fail, edited.encoding + "//TRANSLIT");
  if (!bytes) throw JudgeError("cannot write the text as " + edited.encoding);
  return std::move(*bytes);
}

std::string decode_file_name(std::string_view bytes, const std::string& encoding) {
  if (auto name = normalised(bytes, UTF8PROC_COMPOSE)) return std::move(*name);
  const auto text = to_utf8(bytes, encoding);
  return normalised(text, UTF8PROC_COMPOSE).value_or(text);
}

std::string fold_name(std::string_view name) {
  const auto folded = normalised(name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  return folded ? *folded : lower(name);
}

std::string without_accents(std::string_view name) {
  return normalised(name, UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK).value_or(std::string(name));
}

}  // namespace grader
