#include "intake/programs.hpp"

#include <algorithm>
#include <functional>

#include "intake/course_names.hpp"
#include "intake/file_names.hpp"

namespace grader {
namespace {

std::string base_name(const std::string& path) { return lower(path.substr(path.rfind('/') + 1)); }

class Assembler {
 public:
  Assembler(const Piece& main, const Pieces& pool) : main_(main) {
    for (const Piece* piece : pool) {
      if (piece->language->layout == main.language->layout) pool_.push_back(piece);
    }
    // Of two files that would do, the one nearer to the main file is taken.
    std::stable_sort(pool_.begin(), pool_.end(),
                     [&](const Piece* a, const Piece* b) { return nearness(*a) > nearness(*b); });
  }

  Assembly run() {
    add(main_);
    const auto layout = main_.language->layout;
    for (std::size_t done = 0; done < result_.pieces.size();) {
      const Piece& piece = *result_.pieces[done++];
      if (layout == Layout::Java) add_types(piece);
      for (const auto& name : piece.outline.includes) {
        layout == Layout::C ? add_header(piece, name) : add_module(name);
      }
      if (layout == Layout::C && done == result_.pieces.size()) add_companion();
    }
    return std::move(result_);
  }

 private:
  std::size_t nearness(const Piece& piece) const {
    return shared_folders(piece.own(), main_.own());
  }

  void add(const Piece& piece) {
    if (!paths_.insert(piece.own()).second) return;
    result_.pieces.push_back(&piece);
    defined_.insert(piece.outline.defines.begin(), piece.outline.defines.end());
    variables_.insert(piece.outline.variables.begin(), piece.outline.variables.end());
    needed_.insert(piece.outline.needs.begin(), piece.outline.needs.end());
    if (piece.is_header) headers_.insert(base_name(piece.own()));
  }

  const Piece* first(const std::function<bool(const Piece&)>& fits) const {
    const auto found =
        std::find_if(pool_.begin(), pool_.end(), [&](const Piece* piece) { return fits(*piece); });
    return found == pool_.end() ? nullptr : *found;
  }

  void add_header(const Piece& includer, const std::string& name) {
    if (name.starts_with('/')) return;
    const std::string path = fs::path(folder_part(includer.own()) + name).lexically_normal();
    if (const Piece* exact = first([&](const Piece& piece) { return piece.own() == path; })) {
      return add(*exact);
    }
    if (path.starts_with("../")) return;
    // Canvas's number was taken off "part-1.h", though the student may have put it there.
    for (const auto& wanted : {base_name(name), without_canvas_repeat(base_name(name))}) {
      const Piece* found = first(
          [&](const Piece& piece) { return piece.is_header && base_name(piece.own()) == wanted; });
      if (found == nullptr) continue;
      result_.detours[path] = found;
      return add(*found);
    }
  }

  bool supplies(const std::set<std::string>& names) const {
    return std::any_of(names.begin(), names.end(), [&](const auto& name) {
      return needed_.contains(name) && !defined_.contains(name) && !variables_.contains(name);
    });
  }

  // Linking a draft that defines the same functions would fail a sound program, so a file needs a
  // tie to it: a function or variable that is missing, or a header that they share.
  void add_companion() {
    const Piece* found = first([&](const Piece& piece) {
      if (piece.is_header || piece.outline.has_main || paths_.contains(piece.own())) return false;
      const auto& outline = piece.outline;
      if (supplies(outline.defines) || supplies(outline.variables)) return true;
      const auto stem = split_extension(base_name(piece.own())).stem;
      if (stems_.contains(stem)) return false;
      return std::any_of(outline.includes.begin(), outline.includes.end(), [&](const auto& name) {
        const auto header = base_name(name);
        return headers_.contains(header) && !belongs_elsewhere(piece) &&
               (split_extension(header).stem == stem || !overlap(outline.defines, defined_));
      });
    });
    if (found == nullptr) return;
    stems_.insert(split_extension(base_name(found->own())).stem);
    add(*found);
  }

  bool belongs_elsewhere(const Piece& piece) const {
    return first([&](const Piece& other) {
             return other.outline.has_main &&
                    shared_folders(piece.own(), other.own()) > nearness(piece);
           }) != nullptr;
  }

  void add_types(const Piece& user) {
    for (const Piece* piece : pool_) {
      const auto& types = piece->outline.defines;
      const auto stem = fs::path(piece->own()).stem().string();
      // Another program's inner `Point` is not the `Point` that this one imports.
      const bool wanted = std::any_of(types.begin(), types.end(), [&](const std::string& type) {
        return user.outline.needs.contains(type) && !defined_.contains(type) &&
               (!piece->outline.has_main || type == stem);
      });
      if (wanted && !belongs_elsewhere(*piece)) add(*piece);
    }
  }

  void add_module(const std::string& name) {
    const auto path = folder_part(main_.own()) + name;
    for (const Piece* piece : pool_) {
      if (piece->own() == path + ".py" || piece->own().starts_with(path + "/")) add(*piece);
    }
  }

  const Piece& main_;
  Pieces pool_;
  Assembly result_;
  std::set<std::string> paths_, headers_, stems_, defined_, variables_, needed_;
};

}  // namespace

Assembly assemble(const Piece& main, const Pieces& pool) { return Assembler(main, pool).run(); }

}  // namespace grader
