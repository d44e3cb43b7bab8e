#include "cluster/shard_file.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "classroom/out_folder.hpp"

namespace grader {
namespace {

constexpr const char* kFreshShardTables = R"(
DROP TABLE IF EXISTS shard;
DROP TABLE IF EXISTS shard_records;
CREATE TABLE shard (number INTEGER NOT NULL, count INTEGER NOT NULL, summary BLOB);
CREATE TABLE shard_records (kind TEXT NOT NULL, record BLOB NOT NULL, sha256 TEXT NOT NULL);
)";

}  // namespace

void mark_shard_begun(const fs::path& folder, Shard shard) {
  Database database(folder / OutFolder::kStore);
  database.begin();
  database.execute_script(kFreshShardTables);
  database.execute(
      "INSERT INTO shard VALUES (?, ?, NULL)",
      {static_cast<std::int64_t>(shard.number), static_cast<std::int64_t>(shard.count)});
  database.commit();
}

void mark_shard_finished(const fs::path& folder, const Terms& terms, const Strings& sources,
                         const ClassResults& unjudged, const ClassResults& judged) {
  Database database(folder / OutFolder::kStore);
  const auto add = [&](const char* kind, const std::string& bytes) {
    database.execute("INSERT INTO shard_records VALUES (?, ?, ?)",
                     {kind, Blob{bytes}, sha256(bytes)});
  };
  add("class", encode_record(unjudged));
  ShardSummary summary{
      terms,
      Strings(judged.warnings.begin() + static_cast<long>(unjudged.warnings.size()),
              judged.warnings.end()),
      sources};
  summary.was_challenged = judged.challenged;
  summary.is_flawed = !summary.warnings.empty();
  for (std::size_t s = 0; s < judged.students.size(); ++s) {
    for (std::size_t p = 0; p < judged.problems.size(); ++p) {
      const Mark& mark = judged.students[s].marks[p];
      if (mark.state != Mark::State::Judged) continue;
      add("mark", encode_record(PlacedMark{s, p, mark}));
      ++summary.mark_count;
      summary.is_flawed = summary.is_flawed || mark.is_judge_error();
    }
  }
  const auto text_of = [&](const std::string& file) {
    return std::string(
        read_user_file(folder / file, "counterexample", Problem::kMaxTestSize).view());
  };
  for (const auto& found : judged.challenges) {
    add("challenge", encode_record(FoundChallenge{found, text_of(found.input_file),
                                                  text_of(found.answer_file)}));
  }
  database.execute("UPDATE shard SET summary = ?", {Blob{encode_record(summary)}});
  database.commit();
}

ShardFile::ShardFile(const fs::path& given)
    : file_(is_file(given) ? given : given / OutFolder::kStore), name_(given) {
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("{} is not a shard: {}", name_, why));
  };
  if (!is_file(file_)) {
    refuse(is_folder(given) ? "it has no results.sqlite"
                            : "there is no such folder" + suggest_path(given));
  }
  const auto start = read_own_file(real_path(file_));
  if (start && !start->view().starts_with("SQLite format 3"))
    refuse("it holds no results of the grader");
  Database database(file_);
  if (!database.has_table("shard")) {
    refuse("it was not graded with --shard");
  }
  ResultStore::require_format(database, file_);
  auto rows = database.query(
      "SELECT number, count, summary FROM shard WHERE number BETWEEN 1 AND count AND count <= "
      "10000");
  if (!rows.next()) refuse_as_damaged();
  shard_ = {static_cast<std::size_t>(rows.integer(0)), static_cast<std::size_t>(rows.integer(1))};
  summary_bytes_ = rows.text(2);
  if (summary_bytes_.empty()) return;
  summary_ = decode_record<ShardSummary>(summary_bytes_);
  if (!summary_) refuse_as_damaged();
}

std::vector<ProblemIdentity> ShardFile::problems() const {
  Database database(file_);
  return ResultStore::problems_in(database);
}

void ShardFile::refuse_as_damaged() const {
  throw InputError(file_.string() + " is damaged; copy it again, or run that shard again");
}

template <typename Record>
std::size_t ShardFile::read(const char* kind, const std::function<void(Record)>& take) const {
  Database database(file_);
  database.begin();  // so that the summary and the records are read together
  if (!database.query("SELECT 1 FROM shard WHERE summary = ?", {Blob{summary_bytes_}}).next()) {
    throw InputError(name_ + " is being graded again; merge when that has finished");
  }
  std::size_t count = 0;
  for (auto rows = database.query(
           "SELECT record, sha256 FROM shard_records WHERE kind = ? ORDER BY rowid", {kind});
       rows.next(); ++count) {
    throw_if_interrupted();
    const auto bytes = rows.text(0);
    auto record = sha256(bytes) == rows.text(1) ? decode_record<Record>(bytes) : std::nullopt;
    if (!record) refuse_as_damaged();
    take(std::move(*record));
  }
  return count;
}

ClassResults ShardFile::unjudged_class() const {
  ClassResults results;
  const auto keep = [&](ClassResults stored) { results = std::move(stored); };
  if (read<ClassResults>("class", keep) != 1) refuse_as_damaged();
  return results;
}

void ShardFile::for_each_mark(const std::function<void(PlacedMark)>& take) const {
  if (read("mark", take) != summary_->mark_count) refuse_as_damaged();
}

void ShardFile::for_each_challenge(const std::function<void(FoundChallenge)>& take) const {
  read("challenge", take);
}

}  // namespace grader
