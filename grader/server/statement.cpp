#include "server/statement.hpp"

#include <fmt/format.h>
#include <md4c-html.h>
#include <re2/re2.h>
#include <algorithm>

#include "problem/inclusion.hpp"
#include "server/http.hpp"

namespace grader::server {
namespace {

constexpr Bytes kLargestStatement = mebibytes(2);

std::string rewritten(std::string text, const char* pattern, const char* replacement) {
  RE2::GlobalReplace(&text, pattern, replacement);
  return text;
}

// md4c writes every tag itself, and escapes quotes and brackets everywhere else.
std::string with_safe_addresses(const std::string& html,
                                const std::function<std::string(const std::string&)>& image_url) {
  static const RE2 tag(R"re((?s)(.*?)<(a href|img src)="([^"]*)")re");
  static const RE2 harmless("(?i)^(https?://|mailto:|#)");
  std::string safe, before, start, address;
  re2::StringPiece rest(html);
  while (RE2::Consume(&rest, tag, &before, &start, &address)) {
    if (start == "img src") {
      address = image_url(address);
    } else if (!RE2::PartialMatch(address, harmless)) {
      address.clear();
    }
    safe += before + (address.empty() ? "<" + start.substr(0, start.find(' '))
                                      : fmt::format("<{}=\"{}\"", start, address));
  }
  return safe.append(rest.data(), rest.size());
}

std::string with_markdown_tables(const std::string& latex) {
  static const RE2 table(
      R"((?s)(.*?)\\begin\{tabular\}\{(?:[^{}]|\{[^{}]*\})*\}(.*?)\\end\{tabular\})");
  std::string text, before, body;
  re2::StringPiece rest(latex);
  while (RE2::Consume(&rest, table, &before, &body)) {
    body = rewritten(rewritten(body, R"(\\(?:hline|toprule|midrule|bottomrule)|\n)", " "), R"(\|)",
                     R"(\\vert )");
    body = rewritten(replace_all(body, "\\\\", "\n"), R"(([^\\])&)", R"(\1|)");
    text += before + "\n\n";
    bool is_first = true;
    for (const auto row : split_lines(trim(body))) {
      text += fmt::format("|{}|\n", row);
      if (!std::exchange(is_first, false)) continue;
      for (auto columns = std::ranges::count(row, '|') + 1; columns > 0; --columns) text += "|---";
      text += "|\n";
    }
  }
  return text.append(rest.data(), rest.size());
}

fs::path first_file_in(const fs::path& folder, std::initializer_list<fs::path> names) {
  for (const auto& name : names) {
    if (is_file(folder / name) && is_within(real_path(folder / name), real_path(folder)))
      return folder / name;
  }
  return {};
}

fs::path statement_file(const problem::ProblemSpec& problem) {
  const auto& named = problem.statement;
  if (named.empty()) {
    return first_file_in(problem.location,
                         {"statement.md", "problem.md", "statement.pdf", "problem.pdf"});
  }
  if (named.extension() == ".md") return named;
  auto pdf = first_file_in(named.parent_path(), {named.filename().replace_extension(".pdf")});
  if (pdf.empty() && !problem.root.empty()) {
    pdf = first_file_in(problem.root,
                        {"problem.en.pdf", "problem.pdf", "statements/.pdf/english/problem.pdf"});
  }
  return pdf.empty() ? named : pdf;
}

// Only the images that it names are served, since solutions may lie in the same folder.
std::string add_image(Statement& statement, const std::string& address) {
  const auto folder = statement.source.parent_path();
  const auto name = replace_all(url_decoded(address), "&amp;", "&");
  const auto file = first_file_in(folder, {name, name + ".png", name + ".jpg", name + ".svg"});
  if (!media_type_of(file).starts_with("image/")) return {};
  statement.files.push_back(file);
  return fmt::format("PROBLEM/files/{}", statement.files.size() - 1);
}

}  // namespace

std::string media_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types{
      {".png", "image/png"},      {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},
      {".gif", "image/gif"},      {".svg", "image/svg+xml"}, {".webp", "image/webp"},
      {".pdf", "application/pdf"}};
  const auto found = types.find(lower(file.extension().native()));
  return found != types.end() ? found->second : "";
}

std::string markdown_to_html(const std::string& markdown,
                             const std::function<std::string(const std::string&)>& image_url) {
  const auto text = rewritten(rewritten(printable(markdown, true), "(?s)<!--.*?-->", ""),
                              R"re(<img [^<>]*?src="([^"<>]*)"[^<>]*>)re", R"(![](<\1>))");
  std::string html;
  const auto append = [](const char* bytes, MD_SIZE size, void* whole) {
    static_cast<std::string*>(whole)->append(bytes, size);
  };
  ::md_html(text.data(), text.size(), append, &html,
            MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS, 0);
  return with_safe_addresses(html, image_url);
}

std::string latex_to_markdown(std::string latex) {
  constexpr std::pair<const char*, const char*> kRules[] = {
      {R"((?m)^[ \t]*%.*\n?)", ""},
      {R"((?m)([^\\])%.*$)", R"(\1)"},
      {R"((?s)\\begin\{comment\}.*?\\end\{comment\}|\\iffalse.*?\\fi\b)", ""},
      {R"((?m)^[ \t]+)", ""},
      {R"(``|'')", "\""},
      {R"(\\\(|\\\))", "$"},
      {R"(\\\[|\\\]|\\(?:begin|end)\{equation\*?\})", "$$"},
      {R"(\\problemname\{.*\})", ""},
      {R"(\\(?:sub)*section\*?\{(.*)\})", "\n## \\1\n"},
      {R"(\\begin\{(Input|Output|Interaction)\}|\\(Input|Output)File)", "\n## \\1\\2\n"},
      {R"(\\illustration\{[^{}]*\}\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\})",
       "\n![](<\\1>)\n\n\\2\n"},
      {R"(\\includegraphics(?:\[[^\]]*\])?\{([^{}]*)\})", "\n![](<\\1>)\n"},
      {R"(\\href\{([^{}]*)\}\{([^{}]*)\})", R"([\2](<\1>))"},
      {R"(\\(?:begin|end)\{verbatim\})", "```"},
      {R"(\\(?:begin|end)\{(?:itemize|enumerate|description|center|figure|quote|problem|Input|Output|Interaction)\}(?:\[[^\]]*\])?)",
       "\n"},
      {R"(\\(?:centering|noindent|newpage|(?:small|med|big)skip|(?:label|vspace\*?)\{[^{}]*\}))",
       ""},
      {R"(\\item\b\s*)", "- "}};
  for (const auto& [pattern, replacement] : kRules) latex = rewritten(latex, pattern, replacement);

  latex = with_markdown_tables(latex);

  // KaTeX knows these commands too, so formulas stay as they are.
  static const RE2 piece(R"((?s)(\$\$.*?\$\$|\$(?:[^$\\]|\\.)*\$)|((?:[^$\\]|\\.)+|.))");
  std::string markdown, formula, prose;
  for (re2::StringPiece rest(latex); RE2::Consume(&rest, piece, &formula, &prose);) {
    prose = rewritten(prose, R"(\\(?:emph|textit|caption)\{([^{}]*)\})", R"(*\1*)");
    prose = rewritten(prose, R"(\\textbf\{([^{}]*)\})", R"(**\1**)");
    prose = rewritten(prose, R"(\\(?:texttt|url)\{([^{}]*)\})", R"(`\1`)");
    markdown +=
        formula + replace_all(replace_all(replace_all(prose, "~", " "), "\\\\", "\n"), "\\,", " ");
  }
  return markdown;
}

Statement statement_of(const problem::ProblemSpec& problem) {
  Statement statement{.source = statement_file(problem)};
  if (statement.source.empty()) return statement;
  const auto extension = lower(statement.source.extension().native());
  if (extension == ".pdf") return {"", {statement.source}, true, statement.source};
  const auto bytes = read_user_file(statement.source, "statement", kLargestStatement);
  auto text = problem::with_constants(decode_text(bytes.view()).value_or(""), problem.constants);
  if (extension == ".tex") text = latex_to_markdown(std::move(text));
  if (extension == ".html") {
    text = rewritten(text, R"((?is)<!--.*?-->|<head.*?</head>|<script.*?</script>)", "");
    text = rewritten(rewritten(text, R"((?i)</(p|div|h\d|li)>)", "\n\n"), R"(<[^<>]*>|(?m)^[ \t]+)",
                     "");
  }
  statement.html =
      markdown_to_html(text, [&](const std::string& name) { return add_image(statement, name); });
  return statement;
}

}  // namespace grader::server
