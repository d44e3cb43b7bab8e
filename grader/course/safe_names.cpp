#include "course/safe_names.hpp"

#include <unordered_map>

#include "base/encoding.hpp"
#include "base/hash.hpp"

namespace grader::course {
namespace {

std::string file_name_part(std::string_view text, std::size_t size) {
  std::string part(trim(cut(printable(text), size)));
  for (auto& c : part) {
    if (contains(R"(/\:*?"<>|)", std::string_view(&c, 1))) c = '_';
  }
  // These first characters would make a hidden file, an option, or a spreadsheet formula.
  if (part.find_first_of(".-~=+@") == 0) part.front() = '_';
  return part;
}

bool is_windows_device(std::string_view stem) {
  const auto name = lower(stem.substr(0, stem.find('.')));
  return contains({"con", "prn", "aux", "nul"}, name) ||
         (name.size() == 4 && is_digit(name[3]) && contains({"com", "lpt"}, name.substr(0, 3)));
}

}  // namespace

std::string safe_file_name(std::string_view text) {
  auto name = file_name_part(text, 140);
  if (name.empty()) name = "unnamed";
  return is_windows_device(name) ? "_" + name : name;
}

Strings student_file_names(const std::vector<Student>& students) {
  Strings names;
  names.reserve(students.size());
  std::unordered_map<std::string, std::size_t> uses;
  for (const auto& student : students) {
    auto& name = names.emplace_back(safe_file_name(student.name));
    if (!student.id.empty() && student.id != student.name)
      name += "_" + file_name_part(student.id, 60);
    ++uses[fold_name(name)];
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    auto& name = names[index];
    if (uses[fold_name(name)] == 1) continue;
    name += "_" + sha256(students[index].key).substr(0, 8);
    while (!uses.try_emplace(fold_name(name), 1).second) name += '_';
  }
  return names;
}

}  // namespace grader::course
