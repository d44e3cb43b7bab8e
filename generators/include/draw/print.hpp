// Formats drawn values the way problem inputs are written: single spaces, no trailing one.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "structures.hpp"

namespace draw {
namespace detail {

template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
void append(std::string& out, Integer value) {
  auto magnitude = static_cast<std::uint64_t>(value);
  if constexpr (std::is_signed_v<Integer>) {
    if (value < 0) {
      out.push_back('-');
      magnitude = -magnitude;
    }
  }
  char digits[20];
  int count = 0;
  do {
    digits[count++] = static_cast<char>('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude != 0);
  while (count > 0) out.push_back(digits[--count]);
}

inline void append(std::string& out, char letter) { out.push_back(letter); }

// Without this a double would convert to char; and its digits would not be portable.
template <class Real, std::enable_if_t<std::is_floating_point_v<Real>, int> = 0>
void append(std::string& out, Real value) = delete;

inline void append(std::string& out, std::string_view text) { out.append(text); }

inline void append(std::string& out, const Edge& edge) {
  append(out, edge.from);
  out.push_back(' ');
  append(out, edge.to);
}

template <class T>
void append(std::string& out, const std::vector<T>& items) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i != 0) out.push_back(' ');
    append(out, items[i]);
  }
}

// Through stdio, so that a generator may mix these helpers with printf.
inline void emit(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stdout); }

}  // namespace detail

// One line of integers, characters, strings, edges and vectors of them.
template <class... Items>
std::string format(const Items&... items) {
  std::string out;
  ((detail::append(out, items), out.push_back(' ')), ...);
  if (!out.empty()) out.pop_back();
  out.push_back('\n');
  return out;
}

// A line a row.
inline std::string format_lines(const Grid& grid) {
  std::string out;
  for (Int row = 0; row < grid.rows; ++row) {
    for (Int column = 0; column < grid.columns; ++column) {
      if (column != 0) out.push_back(' ');
      detail::append(out, grid(row, column));
    }
    out.push_back('\n');
  }
  return out;
}

// A line an item.
template <class T>
std::string format_lines(const std::vector<T>& items) {
  std::string out;
  for (const T& item : items) {
    detail::append(out, item);
    out.push_back('\n');
  }
  return out;
}

template <class... Items>
void print(const Items&... items) {
  detail::emit(draw::format(items...));
}

template <class Lines>
void print_lines(const Lines& lines) {
  detail::emit(draw::format_lines(lines));
}

}  // namespace draw
