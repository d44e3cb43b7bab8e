// Programs for tests and benchmarks, which share their idioms as a class's do.
#pragma once

#include <fmt/format.h>

#include <array>
#include <random>

#include "base/text.hpp"

namespace grader::course {

// Their variables all start with `v_`.
inline Strings made_up_functions(std::mt19937& random, int count) {
  const auto one_of = [&](const auto& choices) { return choices.at(random() % choices.size()); };
  const auto value = [&] {
    return one_of(
        std::array<std::string, 4>{"v_n", "v_a[v_i]", "v_sum", std::to_string(random() % 12)});
  };
  const auto term = [&] {
    return value() + one_of(std::array{" + ", " - ", " * ", " % "}) + value();
  };
  Strings functions;
  for (int f = 0; f < count; ++f) {
    auto text = fmt::format("int v_f{}(int* v_a, int v_n) {{\n  int v_sum = 0, v_i = 0;\n", f);
    for (int line = 0; line < 10; ++line) {
      text += one_of(std::array<std::string, 4>{"  ", "  for (v_i = 0; v_i < v_n; v_i++) ",
                                                "  if (" + term() + " > 0) ",
                                                "  while (v_n-- > " + value() + ") "});
      text += "v_sum += " + term() + ";\n";
    }
    functions.push_back(text + "  return v_sum;\n}\n");
  }
  return functions;
}

}  // namespace grader::course
