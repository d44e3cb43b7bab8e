// The people who may use a server.
#pragma once

#include "base/files.hpp"
#include "course/roster.hpp"

namespace grader::server {

using Id = std::int64_t;

struct Person {
  course::Student student{};  // its key stays the same when the name is corrected
  bool is_staff = false;
  Id id = 0;  // in the database

  const char* role() const { return is_staff ? "staff" : "student"; }
};

// For a roster that lists no staff.
inline const Person kDefaultStaff{{"(staff)", "Staff"}, true};

// From our own columns, or from a course system's gradebook; by name. Throws InputError.
std::vector<Person> read_roster(const fs::path& file, const std::string& encoding);

}  // namespace grader::server
