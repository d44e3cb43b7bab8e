#include "course/similarity/fingerprints.hpp"

#include <boost/container_hash/hash.hpp>
#include <unordered_set>

#include "engine/language/lexer.hpp"

namespace grader::course {
namespace {

using engine::Token;

constexpr std::size_t kTokensInFingerprint = 5;

// The words that give a program its shape, in all our languages. Any other may have been renamed.
bool is_keyword(std::string_view word) {
  static const auto list = split_words(R"(
    if else elif for while do return switch case default break continue new delete class struct
    static void int double float long short unsigned char bool boolean try catch except finally
    throw raise public private protected const auto template typedef enum def in not and or lambda
    with yield fn let mut match loop func var range function)");
  static const std::unordered_set<std::string_view> words(list.begin(), list.end());
  return words.contains(word);
}

engine::Layout layout_for(const std::string& file) {
  const auto extension = lower(fs::path(file).extension().native());
  return extension == ".py"     ? engine::Layout::Python
         : extension == ".java" ? engine::Layout::Java
                                : engine::Layout::C;
}

struct PlainToken {
  std::size_t hash;
  std::uint32_t line;
};

// Braces come and go with style, and imports with the editor. A member's name is mostly the
// library's, so it stays.
std::vector<PlainToken> plain_tokens(const ShownFile& file) {
  std::vector<PlainToken> tokens;
  engine::Lexer lexer(file.text, layout_for(file.name));
  const char* counted = file.text.data();
  std::uint32_t line = 1;
  std::string_view before;
  bool is_import = false;
  while (const auto token = lexer.next()) {
    line += static_cast<std::uint32_t>(count_newlines({counted, token->text.data()}));
    counted = token->text.data();
    if (token->kind == Token::Kind::Comment || token->kind == Token::Kind::Directive ||
        token->reach == engine::Reach::Never)
      continue;
    if (token->starts_line)
      is_import = contains({"import", "package", "from", "using"}, token->text);
    if (!is_import && token->text != "{" && token->text != "}") {
      const bool is_name =
          token->kind == Token::Kind::Word && before != "." && !is_keyword(token->text);
      tokens.push_back({std::hash<std::string_view>()(is_name ? "" : token->text), line});
    }
    if (token->text == ";") is_import = false;
    before = token->text;
  }
  return tokens;
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(const std::vector<ShownFile>& files) {
  std::vector<Fingerprint> prints;
  for (std::uint32_t file = 0; file < files.size(); ++file) {
    const auto tokens = plain_tokens(files[file]);
    for (std::size_t at = 0; at + kTokensInFingerprint <= tokens.size(); ++at) {
      std::size_t hash = 0;
      for (std::size_t i = 0; i < kTokensInFingerprint; ++i)
        boost::hash_combine(hash, tokens[at + i].hash);
      prints.push_back({hash, file, tokens[at].line, tokens[at + kTokensInFingerprint - 1].line});
    }
  }
  return prints;
}

}  // namespace grader::course
