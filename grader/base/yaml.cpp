#include "base/yaml.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/warning.hpp"
#include "base/yaml_node.hpp"

namespace grader {

using Kind = Yaml::Node::Kind;

Yaml::Yaml(std::shared_ptr<const Node> node, std::string file, std::string key, int line)
    : node_(std::move(node)), file_(std::move(file)), key_(std::move(key)), line_(line) {}

Yaml Yaml::load(const fs::path& file, RepeatedKeys repeated) {
  return parse(read_user_file(file, "configuration file", kMaxSize).view(), file.string(),
               repeated);
}

Yaml Yaml::parse(std::string_view bytes, const std::string& file_name, RepeatedKeys repeated) {
  const auto encoding = choose_encoding({bytes}).name;
  const auto text = decode_text(bytes, encoding);
  if (!text) throw InputError(file_name + ": this is not a text file; save it as UTF-8 YAML");
  if (!encoding.empty())
    warn(fmt::format("{}: the encoding {} was assumed", file_name, encoding),
         "save the file as UTF-8");
  // Text pasted from a web page is indented with no-break spaces, which YAML takes for letters.
  const auto root = parse_yaml(replace_all(*text, "\u00a0", " "), file_name, repeated);
  return {root, file_name, "", root->line};
}

void Yaml::fail(const std::string& message) const { throw InputError(place() + ": " + message); }

std::string Yaml::place() const { return fmt::format("{}:{}", file_, line_); }

std::string Yaml::subject() const { return key_.empty() ? "this" : quote(key_); }

std::vector<Yaml> Yaml::entries() const {
  if (!is_mapping() && node_->kind != Kind::Null) {
    fail(subject() + " must hold lines of the form `key: value`, with a space after the colon");
  }
  std::vector<Yaml> result;
  for (std::size_t i = 0; i + 1 < node_->children.size(); i += 2) {
    const auto& key = *node_->children[i];
    result.push_back({node_->children[i + 1], file_, key.text, key.line});
  }
  return result;
}

void Yaml::allow_keys(const Strings& known) const {
  for (const auto& entry : entries()) {
    if (contains(known, entry.key_)) continue;
    const auto near = suggestion(entry.key_, known);
    entry.fail("unknown key " + quote(entry.key_) +
               (near.empty() ? "; the keys here are " + join(known, ", ") : near));
  }
}

std::optional<Yaml> Yaml::find(std::string_view key) const {
  if (!is_mapping()) entries();  // refuses all but an empty value
  const auto& children = node_->children;
  for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
    if (children[i]->text == key && children[i + 1]->kind != Kind::Null) {
      return Yaml(children[i + 1], file_, children[i]->text, children[i]->line);
    }
  }
  return std::nullopt;
}

Yaml Yaml::at(std::string_view key) const {
  auto value = find(key);
  if (!value) fail(fmt::format("the key \"{0}\" is missing or empty; add `{0}: …`", key));
  return std::move(*value);
}

void Yaml::require_format(int newest) const {
  const auto format = find("format");
  if (format && (format->number() < 1 || format->number() > newest)) {
    format->fail(fmt::format("this grader reads format {}, not {}; upgrade it or fix the number",
                             newest, format->text()));
  }
}

std::vector<Yaml> Yaml::items() const {
  if (node_->kind == Kind::Null) return {};
  if (node_->kind != Kind::List) return {*this};
  std::vector<Yaml> result;
  for (const auto& child : node_->children) result.push_back({child, file_, key_, child->line});
  return result;
}

Strings Yaml::texts() const {
  Strings result;
  for (const auto& item : items()) result.push_back(item.text());
  return result;
}

bool Yaml::is_mapping() const { return node_->kind == Kind::Mapping; }

bool Yaml::is_list() const { return node_->kind == Kind::List; }

const std::string& Yaml::text() const {
  if (node_->kind != Kind::Scalar) {
    fail(subject() + " must be a single value; put it in quotes if it holds { [ or :");
  }
  return node_->text;
}

std::string Yaml::text_or(std::string_view key, const std::string& fallback) const {
  const auto value = find(key);
  return value ? value->text() : fallback;
}

double Yaml::number() const {
  const auto value = parse_number(text());
  if (!value || *value > 1e9) {
    fail(fmt::format("{} must be a number from 0 to 1e9, not {}", subject(), quote(text())));
  }
  return *value;
}

bool Yaml::flag() const {
  const auto word = lower(text());
  if (contains({"true", "yes", "on"}, word)) return true;
  if (!contains({"false", "no", "off"}, word)) {
    fail(fmt::format("{} must be true or false, not {}", subject(), quote(text())));
  }
  return false;
}

}  // namespace grader
