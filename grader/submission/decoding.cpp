#include "submission/decoding.hpp"

namespace grader::submission {
namespace {

// Python reads a file in the encoding that its first two lines declare, so that has to stand.
bool declares_encoding(std::string_view bytes) {
  static const Pattern declaration("^[ \t]*#.*coding[:=] *([-_.a-zA-Z0-9]+)");
  constexpr std::size_t kLongestHead = 1000;
  const auto head = bytes.substr(0, kLongestHead);
  const auto found = declaration.find(head.substr(0, head.find('\n', head.find('\n') + 1)));
  return found && !lower(found->back()).starts_with("utf");
}

}  // namespace

std::optional<std::string> text_or_bytes(std::string_view bytes) {
  auto text = decode_text(bytes, "UTF-8");
  if (text && !is_unicode(bytes)) text = bytes;
  return text;
}

void decode_files(engine::Source& source, const Encoding& preferred) {
  const auto layout = source.language->layout;
  // Only C and C++ print a string's bytes as they stand in the source.
  if (preferred.is_kept && layout == engine::Layout::C) return;
  const auto is_ready = [&](const engine::SourceFile& file) {
    return file.kind == engine::FileKind::Data || is_utf8(file.text) ||
           (layout == engine::Layout::Python && declares_encoding(file.text));
  };
  std::vector<std::string_view> texts;
  for (const auto& file : source.files) {
    if (!is_ready(file)) texts.push_back(file.text);
  }
  const auto encoding = choose_encoding(texts, preferred);
  if (encoding.is_assumed) source.assumed_encoding = encoding.name;
  for (auto& file : source.files) {
    if (!is_ready(file)) file.text = decode_text(file.text, encoding.name).value_or(file.text);
  }
}

}  // namespace grader::submission
