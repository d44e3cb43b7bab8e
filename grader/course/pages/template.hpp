// Renders Mustache templates, and escapes every value.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace grader::course {

// What a template is filled with. Names are literals. An empty text counts as false, and a name
// that is not set is looked up in the enclosing Fields.
struct Fields {
  Fields& set(const char* name, std::string text) {
    texts.emplace_back(name, std::move(text));
    return *this;
  }
  Fields& flag(const char* name, bool on) { return set(name, on ? "yes" : ""); }
  // Appends to the list of that name.
  void add(const char* name, Fields item) { lists[name].push_back(std::move(item)); }

  std::vector<std::pair<const char*, std::string>> texts{};
  std::map<std::string_view, std::vector<Fields>> lists{};
};

// Values may hold any bytes. They come out printable, and escaped in HTML.
class Template {
 public:
  enum class Kind { Html, Text };
  // Our own text, put in the place of each `{{>name}}` before the template is parsed.
  using Parts = std::vector<std::pair<std::string, std::string>>;

  Template(Kind kind, std::string source, const Parts& parts);
  ~Template();

  // A line of the template that comes out empty is left out.
  std::string render(const Fields& fields) const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace grader::course
