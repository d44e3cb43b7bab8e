// Handles the part of a message that only staff may read, such as a validator's judgemessage.txt.
#pragma once

#include <string>
#include <string_view>

namespace grader::judge {

inline constexpr std::string_view kStaffNote = "; for staff: ";

inline std::string with_staff_note(std::string message, std::string_view note) {
  if (!note.empty()) message.append(kStaffNote).append(note);
  return message;
}

inline std::string without_staff_note(const std::string& message) {
  return message.substr(0, message.find(kStaffNote));
}

}  // namespace grader::judge
