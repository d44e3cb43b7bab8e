#include "engine/language/large_header.hpp"

#include <algorithm>

#include "engine/language/lexer.hpp"

namespace grader::engine {
namespace {

bool is_large_header(const SourceFile& file) {
  return !file.compiled && file.kind != FileKind::Data && file.text.size() >= kibibytes(64).count;
}

}  // namespace

bool has_large_header(const Source& source) {
  return source.language->layout == Layout::C &&
         std::ranges::count(source.files, true, &SourceFile::compiled) == 1 &&
         std::ranges::any_of(source.files, is_large_header);
}

std::string large_header_text(const Source& source) {
  std::string library, text;
  for (Lexer lexer(source.files.front().text, Layout::C); const auto token = lexer.next();) {
    if (token->kind == Token::Kind::Comment) continue;
    const auto& words = lexer.directive();
    if (token->kind != Token::Kind::Directive || words.size() != 2 || words[0].text != "include" ||
        words[1].text.size() < 3)
      break;
    const fs::path name = words[1].text.substr(1, words[1].text.size() - 2);
    const auto own = std::ranges::find_if(source.files, [&](const SourceFile& file) {
      return fs::path(file.name).filename() == name.filename();
    });
    if (own == source.files.end()) {
      if (name == "bits/stdc++.h") library = "#include <bits/stdc++.h>\n";
    } else if (text.empty() && is_large_header(*own)) {
      text = own->text;
    } else {
      break;
    }
  }
  return text.empty() ? "" : library + text;
}

}  // namespace grader::engine
