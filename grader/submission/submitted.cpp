#include "submission/submitted.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace grader::submission {

std::optional<Assembly> assemble_submitted(const Strings& names, Pieces& pool) {
  Pieces chosen;
  for (const auto& name : names) {
    const auto is_it = [&](const Piece* piece) {
      return piece->language != nullptr && path_ends_in(piece->name, name);
    };
    Pieces found;
    std::ranges::copy_if(pool, std::back_inserter(found), is_it);
    const Piece* best = nullptr;
    for (const Piece* piece : found) {
      const auto outranks = [&](const Piece* other) {
        return other != piece && is_copy_of(*piece, *other);
      };
      if (std::ranges::any_of(found, outranks)) continue;
      if (best != nullptr && best->text != piece->text) {
        throw InputError(fmt::format("both {} and {} could be {}", best->name, piece->name, name),
                         "keep one");
      }
      if (best == nullptr) best = piece;
    }
    if (best == nullptr) continue;
    chosen.push_back(best);
    std::erase_if(pool, [&](const Piece* piece) { return piece != best && is_it(piece); });
  }
  if (chosen.empty()) return std::nullopt;
  const auto is_source = [](const Piece* piece) { return piece->kind == engine::FileKind::Source; };
  std::erase_if(pool, [&](const Piece* piece) {
    return is_source(piece) && std::ranges::count(chosen, piece) == 0;
  });
  Pieces starts;
  std::ranges::copy_if(chosen, std::back_inserter(starts), is_source);
  std::stable_partition(starts.begin(), starts.end(),
                        [](const Piece* piece) { return piece->outline.has_main; });
  // A template's source is included by its header, and is not compiled by itself.
  std::erase_if(starts, [&](const Piece* source) {
    return std::ranges::any_of(chosen, [&](const Piece* other) {
      return std::ranges::any_of(other->includes(), [&](const engine::Include& include) {
        return path_ends_in(source->name, fs::path(include.name).filename());
      });
    });
  });
  auto program = assemble(starts.empty() ? Pieces{chosen.front()} : starts, pool);
  for (const Piece* piece : chosen) {
    if (std::ranges::count(program.pieces, piece) == 0) program.pieces.push_back(piece);
  }
  return program;
}

}  // namespace grader::submission
