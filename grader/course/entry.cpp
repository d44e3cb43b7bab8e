#include "course/entry.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "submission/load.hpp"

namespace grader::course {

engine::Source load_submission(const Submission& submission) {
  auto source = submission::load_source(
      submission.program, {.language = submission.language, .encoding = submission.encoding});
  source.path = submission.file;
  return source;
}

engine::Source ClassEntry::load() const {
  auto source = load_submission(*submissions.front());
  for (auto& file : source.files) file.shown = file.name;
  for (auto& file : source.extras) file.shown = file.shown.empty() ? "" : file.name;
  source.assumed_encoding.clear();  // a classmate may have saved the same text in UTF-8
  return source;
}

std::string portable_key(const engine::Source& source) {
  Key key("portable");
  key.add(source.language->name).add(source.entry);
  for (const auto& file : source.files)
    key.add(file.name).add(file.compiled ? "c" : "h").add(file.text);
  for (const auto& file : source.extras) key.add(file.name).add(file.text);
  return key.digest();
}

std::string entry_key(engine::Job& job, const engine::Source& source) {
  const engine::Language& language = *source.language;
  const engine::Allowance& extra = language.allowance;
  return Key("entry")
      .add(job.compiler().key(source))
      .add(language.name)
      .add_each(language.run)
      .add(source.entry)
      .add(fmt::format("{} {} {} {}", extra.time_factor, extra.extra_time.count(),
                       extra.memory_factor, extra.extra_memory.count))
      .digest();
}

OwnCopy::OwnCopy(const engine::Source& source)
    : language_(source.language), assumed_encoding_(source.assumed_encoding) {
  std::size_t room = kibibytes(32).count;
  Key digest("source");
  for (const auto& file : source.files) {
    const auto text = cut(file.text, room);
    room -= text.size();
    shown_.push_back({file.shown, std::string(text), text.size() < file.text.size()});
    digest.add(trim(file.text));
    if (file.name != file.shown) renamed_.emplace_back(file.name, printable(file.shown));
  }
  digest_ = digest.digest();
}

void OwnCopy::show_in(Mark& mark) {
  mark.sources = std::move(shown_);
  mark.source_digest = digest_;
  mark.assumed_encoding = assumed_encoding_;
}

void OwnCopy::rename(std::string& text) const {
  for (const auto& [name, own] : renamed_) text = replace_all(text, name, own);
}

void OwnCopy::rename(judge::FailureDetail& detail) const {
  for (auto& line : detail.errors.lines) rename(line.text);
}

void OwnCopy::use_own_names(FailingInput& failing) const {
  if (failing.verdict != Verdict::WrongAnswer) rename(failing.message);
  rename(failing.detail);
  rename(failing.explanation);
}

void OwnCopy::use_own_names(Mark& mark) const {
  auto& result = mark.result;
  // A wrong answer's message quotes the output.
  if (result.verdict != Verdict::WrongAnswer) rename(result.message);
  if (result.failure) rename(*result.failure);
  rename(result.explanation);
  rename(mark.crash_place);
  for (auto& note : result.build_notes) rename(note);
  if (mark.example) use_own_names(*mark.example);
}

}  // namespace grader::course
