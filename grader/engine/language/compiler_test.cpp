#include "engine/language/compiler.hpp"

#include "base/testing.hpp"
#include "engine/sandbox/isolation.hpp"

namespace grader::engine {
namespace {

class Compiling : public InFolder {
 protected:
  // As a new command would, so that only the cache remembers earlier builds.
  std::optional<Strings> notes_on(const Language& language, const std::string& text) {
    Cache cache(path() / "cache");
    Compiler compiler(cache, {}, true);
    const auto build = compiler.build(source_from_text(language, text), *proven.sandbox);
    return build.program ? std::optional(build.program->notes) : std::nullopt;
  }

  const Languages languages{{GRADER_SOURCE_FOLDER "/config/languages.yaml"}};
  const TempFolder work;
  const VerifiedSandbox proven = verify_sandbox(Isolation::Auto, work.path());
};

TEST_F(Compiling, ANewerStandardIsNotedAgainFromTheCacheAndNoEarlierErrorHidesIt) {
  const std::string c11 = "#include <assert.h>\nstatic_assert(1, \"\");\nint main(void) {}\n";
  EXPECT_EQ(notes_on(languages.chosen("c"), c11), std::nullopt);
  for (int command = 0; command < 2; ++command) {
    EXPECT_THAT(notes_on(languages.named("c"), c11),
                testing::Optional(ElementsAre(HasSubstr("C11"))));
  }
  EXPECT_EQ(notes_on(languages.named("c"), "int main(void) {}\n"), Strings());
}

}  // namespace
}  // namespace grader::engine
