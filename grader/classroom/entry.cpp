#include "classroom/entry.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"

namespace grader {

Source load_handin(const Handin& handin, const Languages& languages) {
  auto source = load_source(handin.program, languages, {.language = handin.language});
  source.path = handin.file;
  return source;
}

Source ClassEntry::load(const Languages& languages) const {
  auto source = load_handin(*handins.front(), languages);
  for (auto& file : source.files) file.shown = file.name;
  return source;
}

std::string portable_key(const Source& source) {
  Key key("portable");
  key.add(source.language->name).add(source.entry);
  for (const auto& file : source.files)
    key.add(file.name).add(file.compiled ? "c" : "h").add(file.text);
  return key.digest();
}

std::string entry_key(Pipeline& pipeline, const Source& source) {
  const Language& language = *source.language;
  const Allowance& extra = language.allowance;
  return Key("entry")
      .add(pipeline.compiler().key(source))
      .add(language.name)
      .add_each(language.run)
      .add(source.entry)
      .add(fmt::format("{} {} {} {}", extra.time_factor, extra.extra_time.count(),
                       extra.memory_factor, extra.extra_memory.count))
      .digest();
}

void show_source(const Source& source, Mark& mark) {
  std::size_t room = kibibytes(32).count;
  Key digest("source");
  for (const auto& file : source.files) {
    const auto text = cut(file.text, room);
    room -= text.size();
    mark.sources.push_back({file.shown, std::string(text), text.size() < file.text.size()});
    digest.add(trim(file.text));
  }
  mark.source_digest = digest.digest();
}

void use_own_names(const Source& source, Mark& mark) {
  const auto rename = [&](std::string& text) {
    for (const auto& file : source.files) {
      if (file.name != file.shown) text = replace_all(text, file.name, printable(file.shown));
    }
  };
  const auto rename_in_errors = [&](FailureDetail& detail) {
    for (auto& line : detail.errors.lines) rename(line.text);
  };
  auto& result = mark.result;
  // A wrong answer's message quotes the output.
  if (result.verdict != Verdict::WrongAnswer) rename(result.message);
  if (result.failure) rename_in_errors(*result.failure);
  rename(result.explanation);
  rename(mark.crash_place);
  for (auto* input : {&mark.example, &mark.luck}) {
    if (!*input) continue;
    rename_in_errors((*input)->detail);
    rename((*input)->explanation);
  }
}

}  // namespace grader
