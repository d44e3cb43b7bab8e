// Follows each guide in docs/ literally.
//
// A block after "Save this as `NAME`" is written to that file. In a console block, a line that
// starts with "$ " is run. The lines after it must appear in its output, in order, and … stands for
// any text.
#include <fmt/format.h>

#include <csignal>
#include <regex>

#include "base/process.hpp"
#include "tests/e2e/judging.hpp"
#include "tests/e2e/served.hpp"

namespace grader::e2e {
namespace {

// What Competitive Companion sends for the problem in the contestant's guide.
constexpr const char* kClickedProblem = R"({"name": "Increasing Array",
  "url": "https://cses.fi/problemset/task/1094", "timeLimit": 1000, "memoryLimit": 512,
  "tests": [{"input": "5\n3 2 5 1 7\n", "output": "5\n"}]})";

class Guide : public testing::TestWithParam<const char*>, protected Scene {
 protected:
  void follow(const std::string& text) {
    const std::regex saving("Save[^`]* as\\s+`([^`]+)`");
    std::string prose;
    const auto lines = split_lines(text);
    for (std::size_t i = 0; i < lines.size() && !HasFailure(); ++i) {
      if (!lines[i].starts_with("```")) {
        prose.append(lines[i]) += ' ';
        continue;
      }
      const bool is_console = lines[i] == "```console";
      Strings block;
      while (lines.at(++i) != "```") block.emplace_back(lines[i]);
      std::smatch name;
      if (is_console) {
        run_block(block);
      } else if (std::regex_search(prose, name, saving)) {
        write_file(folder_ / name.str(1), join(block, "\n") + "\n");
      }
      prose.clear();
    }
  }

  std::size_t commands_run_ = 0;

 private:
  static std::string without_ports(const std::string& text) {
    return std::regex_replace(text, std::regex("(localhost|127\\.0\\.0\\.1):[0-9]+"), "$1");
  }

  static bool shows(const std::string& output, const Strings& expected) {
    const auto text = without_ports(output);
    std::size_t at = 0;
    for (const auto& line : expected) {
      const auto pieces = replace_all(without_ports(line), "…", "\n");
      for (const auto piece : split_lines(pieces)) at = text.find(trim(piece), at);
    }
    return at != std::string::npos;
  }

  void run_block(const Strings& block) {
    for (std::size_t i = 0; i < block.size();) {
      const auto command =
          replace_all(block[i].substr(2), "~/grader", shell_word(source_folder().native()));
      Strings expected;
      while (++i < block.size() && !block[i].starts_with("$ ")) expected.push_back(block[i]);
      SCOPED_TRACE(command);
      run(command, expected);
      ++commands_run_;
    }
  }

  void run(std::string command, const Strings& expected) {
    if (command.starts_with("cd ")) {
      folder_ /= command.substr(3);
      ASSERT_TRUE(is_folder(folder_));
      return;
    }
    const bool listens = command.starts_with("grader listen");
    const bool serves = command.starts_with("grader serve");
    const bool goes_on = listens || serves || command.starts_with("grader watch");
    command += listens ? " --port 0" : serves ? " --listen 0" : "";
    Running running({"bash", "-c", (goes_on ? "exec " : "") + command + " 2>&1"},
                    {.environment = environment(), .folder = folder_});
    if (goes_on) {
      wait_until([&] { return shows(running.out_so_far(), expected); });
      const auto said = running.out_so_far();
      if (listens) {
        EXPECT_EQ(send_http(std::stoi(said.substr(said.find(':') + 1)), "POST", "/",
                            {{"Content-Type", "application/json"}}, kClickedProblem)
                      .status,
                  200);
      }
      ::kill(running.pid(), SIGTERM);
    }
    const auto outcome = running.wait();
    const bool may_reject = !expected.empty() || contains(command, "--fix");
    EXPECT_TRUE(goes_on || outcome.status <= (may_reject ? 1 : 0)) << outcome;
    EXPECT_TRUE(shows(outcome.out, expected)) << outcome;
  }

  Strings environment() const {
    return {fmt::format("PATH={}:{}", grader_binary().parent_path().string(), std::getenv("PATH")),
            "XDG_CACHE_HOME=" + shared_cache().parent_path().string(),
            "XDG_CONFIG_HOME=" + (path() / ".config").string(),
            "XDG_DATA_HOME=" + (path() / ".data").string(),
            "GITHUB_ACTIONS=",
            "GIT_CONFIG_GLOBAL=/dev/null",
            "GIT_AUTHOR_NAME=test",
            "GIT_AUTHOR_EMAIL=test@example.org",
            "GIT_COMMITTER_NAME=test",
            "GIT_COMMITTER_EMAIL=test@example.org"};
  }

  fs::path folder_ = path();
};

TEST_P(Guide, GivesWhatItShows) {
  if (GetParam() == std::string("teachers") && executables_named("valgrind").empty())
    GTEST_SKIP() << "this guide needs valgrind";
  follow(read(source_folder() / "docs" / (GetParam() + std::string(".md"))));
  EXPECT_GE(commands_run_, 5U);
}

INSTANTIATE_TEST_SUITE_P(Docs, Guide,
                         testing::Values("contestants", "students", "teachers", "setters",
                                         "maintainers"),
                         [](const auto& info) { return std::string(info.param); });

TEST(Manual, EveryLinkLeadsToAPageAndAHeadingThatExist) {
  const auto text_in = [](const fs::path& file) {
    return std::string(read_own_file(file).value().view());
  };
  const auto anchors_in = [&](const fs::path& file) {
    const auto text = text_in(file);
    Strings anchors;
    for (const auto line : split_lines(text)) {
      if (!line.starts_with('#')) continue;
      auto title = lower(trim(line.substr(line.find_first_not_of('#'))));
      std::erase_if(title, [](char c) { return !is_word_character(c) && c != ' ' && c != '-'; });
      anchors.push_back(replace_all(title, " ", "-"));
    }
    return anchors;
  };
  auto pages = list_folder(source_folder() / "docs");
  pages.insert(pages.end(), {source_folder() / "README.md", source_folder() / "CHANGELOG.md"});
  const std::regex link("\\]\\(([^):#]*)(#([^)]*))?\\)");
  for (const auto& page : pages) {
    const auto text = is_file(page) ? text_in(page) : "";
    for (std::sregex_iterator each(text.begin(), text.end(), link), end; each != end; ++each) {
      const auto target = each->length(1) == 0 ? page : page.parent_path() / each->str(1);
      EXPECT_TRUE(is_taken(target) &&
                  (each->length(3) == 0 || contains(anchors_in(target), each->str(3))))
          << page << ": " << each->str();
    }
  }
}

}  // namespace
}  // namespace grader::e2e
