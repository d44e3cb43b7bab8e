#include "course/cluster/shard_file.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "course/out_folder.hpp"

namespace grader::course {
namespace {

constexpr const char* kFreshShardTables = R"(
DROP TABLE IF EXISTS shard;
DROP TABLE IF EXISTS shard_records;
CREATE TABLE shard (number INTEGER NOT NULL, count INTEGER NOT NULL, summary BLOB);
CREATE TABLE shard_records (kind TEXT NOT NULL, record BLOB NOT NULL, sha256 TEXT NOT NULL);
)";

// Also counts the marks in `summary`, and notes there any that is flawed.
void add_records(SQLite::Database& database, const fs::path& folder, const ClassResults& unjudged,
                 const ClassResults& judged, ShardSummary& summary) {
  const auto add = [&](const char* kind, const std::string& bytes) {
    query(database, "INSERT INTO shard_records VALUES (?, ?, ?)", kind, Blob{bytes}, sha256(bytes))
        .exec();
  };
  add("class", encode_record(unjudged));
  for (std::size_t s = 0; s < judged.students.size(); ++s) {
    for (std::size_t p = 0; p < judged.problems.size(); ++p) {
      const Mark& mark = judged.students[s].marks[p];
      if (mark.state != Mark::State::Judged) continue;
      add("mark", encode_record(PlacedMark{s, p, mark}));
      ++summary.mark_count;
      summary.needs_retry = summary.needs_retry || mark.is_judge_error();
    }
  }
  const auto text_of = [&](const std::string& file) {
    return std::string(
        read_user_file(folder / file, "counterexample", problem::ProblemSpec::kMaxTestSize).view());
  };
  for (const auto& found : judged.challenges) {
    add("challenge", encode_record(FoundChallenge{found, text_of(found.input_file),
                                                  text_of(found.answer_file)}));
  }
}

}  // namespace

void mark_shard_begun(const fs::path& folder, Shard shard) {
  SqliteFile(folder / OutFolder::kStore).use([&](SQLite::Database& database) {
    SQLite::Transaction transaction(database);
    database.exec(kFreshShardTables);
    query(database, "INSERT INTO shard VALUES (?, ?, NULL)", shard.number, shard.count).exec();
    transaction.commit();
  });
}

void mark_shard_finished(const fs::path& folder, const ShardSettings& settings,
                         const Strings& sources, const ClassResults& unjudged,
                         const ClassResults& judged) {
  ShardSummary summary{
      settings,
      Strings(judged.warnings.begin() + static_cast<long>(unjudged.warnings.size()),
              judged.warnings.end()),
      sources};
  summary.was_challenged = judged.challenged;
  summary.needs_retry = !summary.warnings.empty();
  SqliteFile(folder / OutFolder::kStore).use([&](SQLite::Database& database) {
    SQLite::Transaction transaction(database);
    add_records(database, folder, unjudged, judged, summary);
    query(database, "UPDATE shard SET summary = ?", Blob{encode_record(summary)}).exec();
    transaction.commit();
  });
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
  SqliteFile(file_).use([&](SQLite::Database& database) {
    if (!database.tableExists("shard")) refuse("it was not graded with --shard");
    ResultStore::require_format(database, file_);
    auto row = query(
        database,
        "SELECT number, count, summary FROM shard WHERE number BETWEEN 1 AND count AND count <= "
        "10000");
    if (!row.executeStep()) refuse_as_damaged();
    shard_ = {row.getColumn(0).getUInt(), row.getColumn(1).getUInt()};
    summary_bytes_ = row.getColumn(2).getString();
  });
  if (summary_bytes_.empty()) return;
  summary_ = decode_record<ShardSummary>(summary_bytes_);
  if (!summary_) refuse_as_damaged();
}

std::vector<ProblemIdentity> ShardFile::problems() const {
  return SqliteFile(file_).use(ResultStore::problems_in);
}

void ShardFile::refuse_as_damaged() const {
  throw InputError(file_.string() + " is damaged; copy it again, or run that shard again");
}

template <typename Record>
std::size_t ShardFile::read(const char* kind, const std::function<void(Record)>& take) const {
  return SqliteFile(file_).use([&](SQLite::Database& database) {
    // So that the summary and the records are read together.
    const SQLite::Transaction transaction(database);
    if (!query(database, "SELECT 1 FROM shard WHERE summary = ?", Blob{summary_bytes_})
             .executeStep()) {
      throw InputError(name_ + " is being graded again; merge when that has finished");
    }
    std::size_t count = 0;
    for (auto row =
             query(database,
                   "SELECT record, sha256 FROM shard_records WHERE kind = ? ORDER BY rowid", kind);
         row.executeStep(); ++count) {
      throw_if_interrupted();
      const auto bytes = row.getColumn(0).getString();
      auto record = sha256(bytes) == row.getColumn(1).getString() ? decode_record<Record>(bytes)
                                                                  : std::nullopt;
      if (!record) refuse_as_damaged();
      take(std::move(*record));
    }
    return count;
  });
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

}  // namespace grader::course
