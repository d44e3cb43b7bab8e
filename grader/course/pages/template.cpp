#include "course/pages/template.hpp"

#include <kainjow/mustache.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

namespace mustache = kainjow::mustache;

mustache::data mustache_data(const Fields& fields) {
  mustache::data object;
  for (const auto& [name, text] : fields.texts) {
    object[name] = text.empty() ? mustache::data(false) : mustache::data(text);
  }
  for (const auto& [name, items] : fields.lists) {
    auto& list = object[std::string(name)] = mustache::data(mustache::data::type::list);
    // The library's own push_back would copy each item whole, at every level.
    auto& values = const_cast<mustache::list&>(list.list_value());
    values.reserve(items.size());
    for (const auto& item : items) values.push_back(mustache_data(item));
  }
  return object;
}

}  // namespace

struct Template::Parsed {
  mustache::mustache source;
};

Template::Template(Kind kind, std::string source, const Parts& parts) {
  // The library's partials would be parsed again at every use.
  for (const auto& [name, text] : parts) source = replace_all(source, "{{>" + name + "}}", text);
  parsed_ = std::make_unique<Parsed>(Parsed{mustache::mustache(source)});
  if (!parsed_->source.is_valid()) {
    throw JudgeError("a page's template is broken: " + parsed_->source.error_message());
  }
  parsed_->source.set_custom_escape([kind](const std::string& text) {
    auto shown = printable(text, true);
    return kind == Kind::Html ? mustache::html_escape(shown) : shown;
  });
}

Template::~Template() = default;

std::string Template::render(const Fields& fields) const {
  std::string text;
  bool line_was_empty = false;
  // The library hands over each of the template's lines, then its line end.
  const mustache::mustache::render_handler append = [&](const std::string& piece) {
    if (!(line_was_empty && piece == "\n")) text += piece;
    line_was_empty = piece.empty();
  };
  parsed_->source.render(mustache_data(fields), append);
  return text;
}

}  // namespace grader::course
