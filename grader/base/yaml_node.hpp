// The tree behind Yaml, shared by its parser and its accessors.
#pragma once

#include "base/yaml.hpp"

namespace grader {

struct Yaml::Node {
  enum class Kind { Null, Scalar, List, Mapping };
  Kind kind = Kind::Null;
  int line = 1;
  std::string text{};
  std::vector<std::shared_ptr<const Node>> children{};  // a mapping's keys and values, in turn
};

// Throws InputError for broken YAML, a repeated key, or a document past Yaml's limits.
std::shared_ptr<const Yaml::Node> parse_yaml(const std::string& text, const std::string& file,
                                             Yaml::RepeatedKeys repeated);

}  // namespace grader
