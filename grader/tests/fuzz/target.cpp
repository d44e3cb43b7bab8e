// libFuzzer's entry points. GRADER_FUZZ_TARGET names the target, and its seeds are written to the
// folder GRADER_FUZZ_CORPUS, if that is set.
#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "base/temp_folder.hpp"

namespace grader::fuzz {
namespace {

struct Registered {
  Strings seeds;
  Target::Run run;
};

std::map<std::string, Registered>& registry() {
  static std::map<std::string, Registered> targets;
  return targets;
}

const Registered& chosen() {
  const char* name = std::getenv("GRADER_FUZZ_TARGET");
  const auto found = registry().find(name != nullptr ? name : "");
  if (found != registry().end()) return found->second;
  Strings names;
  for (const auto& target : registry()) names.push_back(target.first);
  std::fprintf(stderr, "Set GRADER_FUZZ_TARGET to one of: %s\n", join(names, " ").c_str());
  std::exit(2);
}

}  // namespace

Target::Target(const std::string& name, Strings seeds, Run run) {
  registry()[name] = {std::move(seeds), run};
}

void require(bool holds, std::string_view invariant) {
  if (holds) return;
  // Not on stderr, which scripts/fuzz closes against the log's warnings.
  std::printf("Broken invariant: %s\n", std::string(invariant).c_str());
  std::fflush(stdout);
  std::abort();
}

std::string_view take_field(std::string_view& bytes) {
  const auto field = bytes.substr(0, bytes.find('|'));
  bytes.remove_prefix(std::min(bytes.size(), field.size() + 1));
  return field;
}

const fs::path& scratch_folder() {
  static const TempFolder folder;
  return folder.path();
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const auto& seeds = chosen().seeds;
  const char* corpus = std::getenv("GRADER_FUZZ_CORPUS");
  for (std::size_t i = 0; corpus != nullptr && i < seeds.size(); ++i) {
    write_file(fs::path(corpus) / ("seed-" + std::to_string(i)), seeds[i]);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto run = chosen().run;
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}

}  // namespace grader::fuzz
