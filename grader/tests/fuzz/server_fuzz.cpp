// What a server parses itself: names of uploads, addresses, statements, and its own export.

#include "course/attempt_log.hpp"
#include "server/address.hpp"
#include "server/statement.hpp"
#include "server/upload.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void unless_refused(const std::function<void()>& parse) {
  try {
    parse();
  } catch (const InputError&) {
  }
}

void parse_for_server(std::string_view bytes) {
  const std::string text(bytes);
  unless_refused([&] {
    const auto name = server::plain_upload_name(text, "latin1");
    require(name.empty() || (!contains("/" + name + "/", "/../") && !contains("/" + name, "//") &&
                             name == printable(name)),
            "an upload stays in its folder");
  });
  unless_refused([&] {
    const auto address = server::Address::parse(text);
    require(server::Address::parse(address.text()).host == address.host, "an address reads back");
  });
  server::host_part(text);
  unless_refused([&] {
    for (const auto& log : course::decode_attempt_logs(text))
      log.counting_attempts("p", {.deadline = course::Deadline{.per_day = 0.1}}, 0);
  });
  for (const auto& markdown : {text, server::latex_to_markdown(to_utf8(text, "latin1"))}) {
    const auto html =
        lower(server::markdown_to_html(markdown, [](const std::string&) { return ""; }));
    require(
        !contains(html, "<script") && !contains(html, "<img src") && !contains(html, "<a href=\"j"),
        "a statement runs and loads nothing");
  }
}

constexpr const char* kExportSeed =
    R"({"format":1,"students":[{"key":"k","name":"n","id":"","folder":"f","extension":5,)"
    R"("attempts":[{"id":1,"problem":"p","arrived":9}],)"
    R"("reviews":[{"part":"p","points":1,"comment":"","private_note":""}]}]})";

const Target kServer("server",
                     {"../C:\\a/b.c", "[::1]:80",
                      "![a](b) [c](javascript:d) <script> $x$ <!-- e -->",
                      "\\section*{A} \\emph{b} $c$ % d\n\\includegraphics{e}", kExportSeed},
                     parse_for_server);

}  // namespace
}  // namespace grader::fuzz
