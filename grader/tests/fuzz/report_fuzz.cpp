// What sanitizers print, which a program can imitate at will.
#include "judge/sanitizer_report.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void read_report(std::string_view bytes) {
  const engine::Source source{
      .files = {{"Main.cpp", "my.cpp", std::string(take_field(bytes)), true}}};
  const auto finding = judge::read_sanitizer_report(bytes, source);
  if (!finding || !finding->place) return;
  require(finding->place->file == source.files.data() && finding->place->line > 0,
          "a place is a line of the program's own");
  require(contains(source.files[0].text, finding->place->text()), "its text is the source's");
}

const Target kReport(
    "report",
    {"a[b[1]][2] = 0;|Main.cpp:1:10: runtime error: index 2 out of bounds for type 'int [2]'",
     "f();|Assertion `x' failed\nERROR: AddressSanitizer: ABRT\n#1 /Main.cpp:1",
     "f();|ERROR: AddressSanitizer: heap-buffer-overflow\n#0 /Main.cpp:1\nafter 8-byte region"},
    read_report);

}  // namespace
}  // namespace grader::fuzz
