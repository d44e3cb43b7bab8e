#include "engine/language/source.hpp"

#include <algorithm>
#include "engine/language/source_scan.hpp"

namespace grader::engine {

bool SourceFile::is_shared() const { return name.starts_with(Source::kIncludeFolder); }

bool Source::has_chosen_standard() const {
  return std::ranges::any_of(flags.add,
                             [](const std::string& flag) { return flag.starts_with("-std="); });
}

Strings Source::remedies_for(std::string_view errors) const {
  Strings remedies;
  for (const auto& [name, remedy] : include_remedies) {
    if (contains(errors, "error: " + name + ": ") || contains(errors, "'" + name + "' file"))
      remedies.push_back(printable(remedy));
  }
  return remedies;
}

Strings Source::included_names() const {
  Strings names;
  for (const auto& file : files) {
    if (file.is_included) names.push_back(file.shown);
  }
  return names;
}

Source source_from_text(const Language& language, const std::string& text) {
  const auto shown = "hello" + language.file_extension;
  Source source{.path = shown, .language = &language};
  std::string stem = "Main";
  if (language.layout == Layout::Java) {
    const auto outline = outline_java(text);
    if (!outline.public_type.empty()) stem = outline.public_type;
    source.entry = (outline.package.empty() ? "" : outline.package + ".") +
                   (outline.main_classes.empty() ? stem : outline.main_classes.front());
  }
  source.files = {{stem + language.file_extension, shown, text, true}};
  return source;
}

}  // namespace grader::engine
