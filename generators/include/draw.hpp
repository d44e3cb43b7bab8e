// Random draws for test generators: the same bytes on every machine, and recorded, so that the
// grader can shrink a failing input by editing the record. docs/draw.md is the reference.
//
//   int main(int argc, char** argv) {
//     draw::init(argc, argv);
//     const draw::Int n = draw::size(1, 100);
//     draw::print(n);
//     draw::print(draw::array(n, 1, 1000));
//   }
//
// Make one draw a statement: compilers evaluate a call's arguments in different orders.
#pragma once

#include "draw/print.hpp"
#include "draw/process.hpp"
#include "draw/source.hpp"

namespace draw {
namespace detail {

// Draws from the process's Source, turning a broken constraint into a message and an exit.
template <class Draw>
auto forward(const Draw& draw) {
  try {
    return draw(process().source);
  } catch (const Error& error) {
    fail(error.what());
  }
}

}  // namespace detail

inline int scale() { return detail::process().source.scale(); }

inline Int integer(Int low, Int high, Spread spread = Spread::uniform) {
  return detail::forward([&](Source& source) { return source.integer(low, high, spread); });
}

inline Int size(Int low, Int high) {
  return detail::forward([&](Source& source) { return source.size(low, high); });
}

inline bool chance(Int numerator, Int denominator) {
  return detail::forward([&](Source& source) { return source.chance(numerator, denominator); });
}

inline Int choice(Int count) {
  return detail::forward([&](Source& source) { return source.choice(count); });
}

template <class T>
T pick(std::initializer_list<T> items) {
  return detail::forward([&](Source& source) { return source.pick(items); });
}

template <class T>
T pick(const std::vector<T>& items) {
  return detail::forward([&](Source& source) { return source.pick(items); });
}

inline std::vector<Int> array(Int length, Int low, Int high, Spread spread = Spread::uniform) {
  return detail::forward([&](Source& source) { return source.array(length, low, high, spread); });
}

inline std::vector<Int> varied_array(Int length, Int low, Int high) {
  return detail::forward([&](Source& source) { return source.varied_array(length, low, high); });
}

template <class Design>
std::vector<Int> designed_array(Int length, Int low, Int high, const Design& design) {
  return detail::forward(
      [&](Source& source) { return source.designed_array(length, low, high, design); });
}

inline Grid grid(Int rows, Int columns, Int low, Int high, Spread spread = Spread::uniform) {
  return detail::forward(
      [&](Source& source) { return source.grid(rows, columns, low, high, spread); });
}

template <class Design>
Grid designed_grid(Int rows, Int columns, Int low, Int high, const Design& design) {
  return detail::forward(
      [&](Source& source) { return source.designed_grid(rows, columns, low, high, design); });
}

inline std::string string(Int length, std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz") {
  return detail::forward([&](Source& source) { return source.string(length, alphabet); });
}

inline std::vector<Int> permutation(Int length) {
  return detail::forward([&](Source& source) { return source.permutation(length); });
}

inline std::vector<Edge> tree(Int vertices) {
  return detail::forward([&](Source& source) { return source.tree(vertices); });
}

inline std::vector<Edge> graph(Int vertices, Int edges, Connected connected = Connected::no) {
  return detail::forward([&](Source& source) { return source.graph(vertices, edges, connected); });
}

}  // namespace draw
