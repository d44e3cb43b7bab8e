// The names that course systems give the entries of their archives.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader::course {

struct CourseName {
  std::string name{};  // Blackboard: the title and the username, still joined
  std::string id{};
  std::string version{};  // Canvas's file id; elsewhere, text that sorts as the attempts do
  std::string own{};      // the student's name for the file; empty for a folder or a receipt
  bool late = false;
  bool typed = false;         // text or a link entered on the web page
  bool weak = false;          // too ordinary a name to tell the system by
  std::string key{};          // only where it is not the id
  std::string unread_time{};  // Brightspace's, if it is written in a way that we do not know
};

// Each gives every way to read the name, the likeliest first.
std::vector<CourseName> read_moodle_name(const std::string& entry);
std::vector<CourseName> read_canvas_name(const std::string& entry);
std::vector<CourseName> read_blackboard_name(const std::string& entry);
std::vector<CourseName> read_brightspace_name(const std::string& entry);
std::vector<CourseName> read_autolab_name(const std::string& entry);

// "a.cpp" for "a-1.cpp" and "a-UUID.cpp", and "a.tar.gz" for "a-1.tar.gz" and "a.tar-1.gz", as
// Canvas renames a file that comes again.
std::string without_canvas_repeat(const std::string& own);

struct Receipt {
  std::string name, username;
};
// From the first line of Blackboard's receipt, in any language: "Name: Ana Park (apark)".
std::optional<Receipt> read_receipt(std::string_view bytes);

}  // namespace grader::course
