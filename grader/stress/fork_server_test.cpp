#include "stress/fork_server.hpp"

#include "judge/testing.hpp"

namespace grader::stress {
namespace {

class AForkServer : public judge::WithEngine {
 protected:
  // Whether it is still trusted after some runs, in which it must print its seed and a newline.
  bool keeps_serving(const std::string& text) {
    const auto source = engine::source_from_text(languages_.named("cpp"), text);
    auto built = job_->build_all({{&source, fork_server_variant(*source.language)}});
    ForkServer tool(engine::require_tool(built.front(), source), true, {"generator", {}});
    for (const std::string seed : {"1", "2", "3", "4", "5", "6", "7"})
      EXPECT_EQ(tool.run(job_->sandbox(), "", seed).printed.view(), seed + "\n");
    return tool.serves();
  }
};

TEST_F(AForkServer, FlushesUnsynchronisedStreamsAndRunsDestructors) {
  EXPECT_TRUE(keeps_serving(
      "#include <iostream>\nstruct Last { ~Last() { std::cout << '\\n'; } } last;\n"
      "int main(int, char** argv) { std::ios::sync_with_stdio(false); std::cout << argv[1]; }"));
}

// A server's input can be written to, unlike that of an ordinary run.
TEST_F(AForkServer, IsDroppedIfItChangesWhatTheToolPrints) {
  EXPECT_FALSE(
      keeps_serving("#include <stdio.h>\n#include <unistd.h>\n"
                    "int main(int, char** argv) { puts(write(0, argv, 1) > 0 ? "
                    "\"served\" : argv[1]); }"));
}

}  // namespace
}  // namespace grader::stress
