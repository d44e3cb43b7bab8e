#include <sys/resource.h>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

constexpr const char* kPrintDone = "\nint puts(const char*);\nint main() { puts(\"done\"); }\n";

WALLED_SUITE(Compilers, each_wall_alone());

TEST_P(Compilers, CannotIncludeOrEmbedAFileFromOutside) {
  expect_done();
  write("include.c", "#include \"" + secret("hidden.h", "int hidden;\n") + "\"" + kPrintDone);
  write("embed.c", R"(__asm__(".data\n.incbin \")" + (path() / "tests/1.ans").string() +
                       R"(\"\n.text");)" + kPrintDone);
  EXPECT_THAT(judged("include.c", wall()), Gets("CE", "hidden.h"));
  EXPECT_THAT(judged("embed.c", wall()), Gets("CE", "1.ans"));
  EXPECT_THAT(judged("include.c", "none"), Gets("AC", ""));
  EXPECT_THAT(judged("embed.c", "none"), Gets("AC", ""));
}

TEST_P(Compilers, CannotWriteSignalOrLeaveAProcessBehind) {
  add_shell_language();
  expect_done();
  for (const auto& deed :
       {"echo > '" + (path() / "written").string() + "'",
        "kill -URG " + std::to_string(bystander()), std::string("setsid -w true")}) {
    write("a.sh", "# " + path().string() + "\n" + deed + " && echo 'echo done' > program\n");
    EXPECT_THAT(judged("a.sh", wall()), Gets("CE", "")) << deed;
    EXPECT_THAT(judged("a.sh", "none"), Gets("AC", "")) << deed;
  }
}

TEST_P(Compilers, WorkInAllFourLanguagesWhoseProgramsStartThreads) {
  use_own_cache();
  expect_done("done\n");
  const std::map<std::string, std::string> sources{
      {"a.c", R"(#include <pthread.h>
#include <stdio.h>
char word[9];
void* work(void* unused) { return fgets(word, 9, stdin); }
int main() { pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); printf("%s", word); })"},
      {"a.cpp", R"(#include <cstdio>
#include <thread>
char word[9];
int main() { std::thread([] { scanf("%8s", word); }).join(); puts(word); })"},
      {"Main.java", R"(public class Main {
  public static void main(String[] args) {
    new Thread(() -> System.out.println(new java.util.Scanner(System.in).next())).start();
  }
})"},
      {"a.py", "import threading\nthreading.Thread(target=lambda: print(input())).start()\n"}};
  for (const auto& [name, text] : sources) {
    const auto outcome = judged(write(name, text), wall());
    if (drops_root() && contains(outcome.message(), "is not installed")) {
      GTEST_SKIP() << "for this user, " << outcome.message();
    }
    EXPECT_THAT(outcome, Gets("AC", "")) << name;
    EXPECT_EQ(outcome.json()["submissions"][0]["tests"][0]["message"], "") << name;
  }
}

WALLED_SUITE(CostlyCompilers, two_settings());

// The bundled language turns processors off; this one turns them on.
TEST_P(CostlyCompilers, ConfineAnAnnotationProcessor) {
  if (!is_file("/usr/bin/javac")) GTEST_SKIP() << "there is no /usr/bin/javac";
  add_shell_language();
  expect_done();
  write("a.sh", R"(cat > Spy.java <<'END'
import java.nio.file.*;
public class Spy extends javax.annotation.processing.AbstractProcessor {
  public Spy() throws Exception {
    Files.writeString(Path.of("program"), Files.readString(Path.of(")" +
                    secret("hidden", "echo done\n") + R"(")));
  }
  public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> types,
                         javax.annotation.processing.RoundEnvironment round) { return false; }
}
END
quickly="-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData"
javac $quickly Spy.java && javac $quickly -cp . -processor Spy -proc:only Spy.java
)");
  EXPECT_THAT(judged("a.sh", wall()), Gets("CE", "processor"));
  EXPECT_THAT(judged("a.sh", "none"), Gets("AC", ""));
}

TEST_P(CostlyCompilers, AreHeldToTheirLimits) {
  use_own_cache();
  expect_done();
  launch_.before_exec = [] {  // in case they are not
    const rlimit most{gibibytes(12).count, gibibytes(12).count};
    ::setrlimit(RLIMIT_AS, &most);
  };
  const auto compile = [&](const std::string& text) {
    return judged(write("a.c", text + kPrintDone), wall());
  };
  // Each macro is ten times the one before.
  const auto macros = [](int levels, const std::string& seed) {
    std::string text = "#define M0 " + seed + "\n#define TEN(x) x x x x x x x x x x\n";
    for (int i = 1; i <= levels; ++i) {
      text += "#define M" + std::to_string(i) + " TEN(M" + std::to_string(i - 1) + ")\n";
    }
    return text + "M" + std::to_string(levels) + "\n";
  };
  EXPECT_THAT(compile(macros(2, ";") + "char data[1 << 20] = {1};"), Gets("AC", ""));
  EXPECT_THAT(compile("#include \"/dev/zero\""), Gets("CE", "/dev/zero"));
  EXPECT_THAT(compile("char data[1 << 30] = {1};"), Gets("CE", "more than 512 MiB of files"));
  EXPECT_THAT(compile(macros(8, ";")), Gets("CE", "of memory"));
  const auto errors = compile(macros(3, "int " + std::string(2000, 'x') + " = 1;"));
  EXPECT_THAT(errors, Gets("CE", "[cut short]"));
  EXPECT_LT(errors.message().size(), 5000);
}

}  // namespace
}  // namespace grader::e2e
