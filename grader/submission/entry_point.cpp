#include "submission/entry_point.hpp"

#include <algorithm>

namespace grader::submission {
namespace {

bool uses(const Assembly& user, const Assembly& used) {
  return std::find(user.pieces.begin() + 1, user.pieces.end(), &used.main()) != user.pieces.end();
}

// "test_sol", "MainTest", "bench2".
bool is_test_name(const std::string& name) {
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a') words += ' ';
    words += name[i] == '_' || is_digit(name[i]) ? ' ' : name[i];
  }
  const auto known = split_words(
      "test tests tester testing bench benchmark stress fuzz check checker gen generator");
  return std::any_of(known.begin(), known.end(),
                     [&](const std::string& word) { return mentions(lower(words), word); });
}

// A student's own test uses their program, and must not be judged in its place. "test.py" is also
// what many call the program itself, but that one reads the input.
bool only_tries_another(const Assembly& program) {
  const Piece& main = program.main();
  if (main.language->layout == engine::Layout::C) return false;
  const bool uses_program = std::any_of(program.pieces.begin() + 1, program.pieces.end(),
                                        [](const Piece* piece) { return piece->outline.has_main; });
  if (!uses_program) return false;
  if (!main.outline.has_main) return true;
  const auto& imports = main.outline.includes;
  return !main.outline.reads_input &&
         (is_test_name(fs::path(main.name).stem()) || contains(imports, "unittest") ||
          contains(imports, "pytest"));
}

// Any Python file that calls something seems to be a program, even "setup.py" or a list of
// constants.
bool is_silent(const Assembly& program) {
  const auto may_print = [](const Piece* piece) {
    return contains(piece->text, "print") || contains(piece->text, "stdout") ||
           contains(piece->text, "write");
  };
  return program.main().language->layout == engine::Layout::Python &&
         std::none_of(program.pieces.begin(), program.pieces.end(), may_print) &&
         std::none_of(program.named.begin(), program.named.end(), may_print);
}

}  // namespace

std::vector<Assembly> find_programs(
    const Pieces& files, const Pieces& pool,
    const std::function<bool(const Piece&, const Piece&)>& stand_apart) {
  std::vector<Assembly> found;
  std::set<const Piece*> used;
  for (const bool with_main : {true, false}) {
    for (const Piece* piece : files) {
      if (piece->kind != engine::FileKind::Source || piece->outline.is_blank ||
          piece->outline.has_main != with_main || (!with_main && used.contains(piece))) {
        continue;
      }
      const auto& program = found.emplace_back(assemble({piece}, pool));
      used.insert(program.pieces.begin(), program.pieces.end());
    }
  }
  if (!std::all_of(found.begin(), found.end(), only_tries_another)) {
    std::erase_if(found, only_tries_another);
  }
  std::vector<Assembly> programs;
  for (const auto& one : found) {
    const bool is_part = std::any_of(found.begin(), found.end(), [&](const Assembly& user) {
      const bool may_lead = user.main().outline.has_main || !one.main().outline.has_main;
      return may_lead && uses(user, one) && !uses(one, user) &&
             !(stand_apart && stand_apart(one.main(), user.main()));
    });
    if (!is_part) programs.push_back(one);
  }
  return programs;
}

void ProgramChoice::eliminate(const std::function<bool(const Assembly&)>& loses,
                              const std::string& reason) {
  std::vector<const Assembly*> winners;
  std::vector<const Assembly*> losers;
  for (const Assembly* one : left) (loses(*one) ? losers : winners).push_back(one);
  if (winners.empty()) return;
  for (const Assembly* one : losers) out.emplace_back(one, reason);
  left = std::move(winners);
}

void ProgramChoice::narrow() {
  eliminate([](const Assembly& one) { return !one.main().outline.has_main; },
            "it has no main function, and no program uses it");
  if (left.front()->main().outline.has_main) eliminate(is_silent, "it prints nothing");
  // Of two programs, the one called a copy may well be the newer, so that is left to a person.
  eliminate(
      [&](const Assembly& one) {
        return !one.main().outline.has_main &&
               std::any_of(left.begin(), left.end(), [&](const Assembly* other) {
                 return is_copy_of(one.main(), other->main());
               });
      },
      "it is named as a copy of another of the student's files");
  std::set<std::string> digests;
  eliminate(
      [&](const Assembly& one) {
        std::string digest = one.main().language->name;
        for (const Piece* piece : one.pieces) digest += piece->outline.digest;
        return !digests.insert(digest).second;
      },
      "it is an exact copy of another of the student's files");
}

Assembly ProgramChoice::joined(const Pieces& pool) const {
  Pieces starts;
  starts.reserve(left.size());
  for (const Assembly* one : left) starts.push_back(&one->main());
  return assemble(starts, pool);
}

}  // namespace grader::submission
