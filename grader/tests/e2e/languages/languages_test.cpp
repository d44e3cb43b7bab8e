// Each further language through each wall. scripts/test-languages installs their toolchains.
#include "base/process.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Languages : public Judging, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    const auto trial = grader({"run", write("trial.c", c_main("")), "--isolation", GetParam()});
    if (trial.status != 0) GTEST_SKIP() << "this host lacks that wall: " << trial.err;
  }
  // With a cache of its own, so that the compiler runs behind this wall too.
  Outcome walled(const std::string& name, const std::string& source, Strings flags = {},
                 const Launch& launch = {}) const {
    flags.insert(flags.end(), {"--isolation", GetParam(), "--cache-dir", "cache"});
    return judge(name, source, flags, launch);
  }
  static bool lacks(const std::string& tool) { return executables_named(tool).empty(); }
};

INSTANTIATE_TEST_SUITE_P(Walls, Languages, testing::Values("namespaces", "landlock"),
                         [](const auto& each) { return std::string(each.param); });

constexpr const char* kSumInRust = R"(use std::io::Read;
fn main() {
  let mut text = String::new();
  std::io::stdin().read_to_string(&mut text).unwrap();
  let sum = move || text.split_whitespace().map(|x| x.parse::<i64>().unwrap()).sum::<i64>();
  println!("{}", std::thread::spawn(sum).join().unwrap());
})";

TEST_P(Languages, Cpp23AndC17) {
  EXPECT_THAT(walled("a.cpp", "#include <cstdio>\nint main() { std::printf(\"%zu\", 3uz); }",
                     {"--language", "cpp23"}),
              Gets("AC", ""));
  EXPECT_THAT(
      walled("a.c", c_main("printf(\"%ld\", __STDC_VERSION__ - 201707);"), {"--language", "c17"}),
      Gets("AC", ""));
}

TEST_P(Languages, Rust) {
  if (lacks("rustc")) GTEST_SKIP() << "rustc is not installed; scripts/test-languages installs it";
  EXPECT_THAT(walled("a.rs", kSumInRust), Gets("AC", ""));
  EXPECT_THAT(walled("a.rs", "fn main() { let x: i32 = \"\"; }"), Gets("CE", "a.rs:1"));
  EXPECT_THAT(walled("a.rs", "fn main() { vec![1][std::env::args().count()]; }"),
              Gets("RE", "index out of bounds"));
  write("parts/main.rs", "mod three; fn main() { println!(\"{}\", three::get()); }");
  write("parts/three.rs", "pub fn get() -> i32 { 3 }");
  EXPECT_THAT(grader({"judge", "tests", "parts", "--json"}), Gets("AC", ""));
}

// rustup's is a link to one program, which needs the user's home folder to choose a compiler.
TEST_P(Languages, RustBehindAShim) {
  if (lacks("rustc")) GTEST_SKIP() << "rustc is not installed; scripts/test-languages installs it";
  write("home/choice", executables_named("rustc").front().native());
  write("home/bin/rustup", "#!/bin/sh\nexec \"$(cat \"$CHOICE\")\" \"$@\"\n", true);
  fs::create_symlink("rustup", path() / "home/bin/rustc");
  const Launch shimmed{.environment = {"PATH=" + (path() / "home/bin").string() + ":/usr/bin:/bin",
                                       "CHOICE=" + (path() / "home/choice").string()}};
  EXPECT_THAT(walled("a.rs", kSumInRust, {}, shimmed), Gets("AC", ""));
}

TEST_P(Languages, Go) {
  if (lacks("go")) GTEST_SKIP() << "go is not installed; scripts/test-languages installs it";
  const auto with = [](const std::string& body) {
    return "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); " + body +
           " }\n";
  };
  EXPECT_THAT(
      walled("a.go", with("c := make(chan int); go func() { c <- a + b }(); fmt.Println(<-c)")),
      Gets("AC", ""));
  EXPECT_THAT(walled("a.go", with("unused := 1")), Gets("CE", "a.go:3"));
  EXPECT_THAT(walled("a.go", with("fmt.Println([]int{1}[b])")), Gets("RE", "index out of range"));
  EXPECT_EQ(files_named("README").size(), 1U) << "only the hello-world's entry keeps Go's cache";
}

TEST_P(Languages, JavaScript) {
  if (lacks("node")) GTEST_SKIP() << "node is not installed; scripts/test-languages installs it";
  const std::string sum = ".split(' ').map(Number).reduce((a, b) => a + b))";
  EXPECT_THAT(walled("a.js",
                     "const f = n => n && f(n - 1); f(1e5); "
                     "console.log(require('fs').readFileSync('/dev/stdin', 'utf8')" +
                         sum),
              Gets("AC", ""));
  EXPECT_THAT(walled("a.js",
                     "require('readline').createInterface({input: process.stdin}).on('line', l => "
                     "console.log(l" +
                         sum + ")"),
              Gets("AC", ""));
  EXPECT_THAT(walled("a.js", "let x = ("), Gets("CE", "SyntaxError"));
  EXPECT_THAT(walled("a.js", "null.x"), Gets("RE", "TypeError"));
  EXPECT_THAT(
      walled("a.js", "for (const a = [];;) a.push(Array(1e5).fill(1))", {"--memory-limit", "64"}),
      Gets("MLE", ""));
}

TEST_P(Languages, AScriptOfGeneratedDocumentationIsNoSecondProgram) {
  write("class/ana/sum.c", kSumInC);
  write("class/ana/html/search.js", "function search(x) { console.log(x); }\n");
  write("class/ben/sum.c", kSumInC);
  EXPECT_THAT(grader({"judge", "tests", "class/ana", "--json"}), Gets("AC", ""));
  EXPECT_EQ(grader({"grade", "tests", "class", "--out", "marks", "--json"})
                .json()["students"][0]["score"],
            100);
}

TEST_P(Languages, GetWhatTheyAskForAndNoMore) {
  const auto source =
      "#define _GNU_SOURCE\n#include <sys/mman.h>\n#include <sys/stat.h>\n#include <sys/wait.h>\n" +
      c_main(
          "pid_t child = fork(); if (child == 0) _exit(0);\n"
          "printf(\"%d\", (child > 0) + (memfd_create(\"m\", 0) >= 0) + (chmod(\"" +
          (path() / "kept").string() + "\", 0) == 0));");
  write("kept", "");
  const auto needing = [&](const std::string& needs) {
    write("config/languages.yaml", "languages:\n  c:\n    needs: " + needs + "\n");
    return walled("a.c", source, {"--workspace", "."});
  };
  EXPECT_THAT(needing("[]"), Gets("WA", "got 0"));
  EXPECT_THAT(needing("[processes, memory_files, file_attributes]"), Gets("AC", ""));
  EXPECT_NE(fs::status(path() / "kept").permissions(), fs::perms::none);
  EXPECT_THAT(needing("[network]"), is_refused_with({"languages.yaml:3:", "memory_files"}));
}

TEST_P(Languages, HaveTheirOwnCompileLimitsAndARuntimeThatCannotStartIsJe) {
  write("config/languages.yaml", R"(languages:
  shell:
    extensions: [.sh]
    compile: [sh, "{main}"]
    compile_limits: {time: 200ms}
    run: [sh, -c, "echo no runtime >&2; exit 1"]
    hello: echo hello
)");
  EXPECT_THAT(walled("a.sh", "while :; do :; done", {"--workspace", "."}),
              Gets("CE", "more than 200 ms"));
  EXPECT_THAT(walled("a.sh", "true", {"--workspace", "."}), Gets("JE", "no runtime"));
}

}  // namespace
}  // namespace grader::e2e
