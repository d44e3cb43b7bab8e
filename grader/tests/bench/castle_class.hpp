// A made-up class's solutions to the castle problem.
#pragma once

#include <string>

namespace grader::bench {

// Five ways to find the rooms, three to find the best wall, and two sets of headers.
inline constexpr int kCastlePrograms = 30;

// A correct program. Even students include <bits/stdc++.h>; odd ones <iostream>, <vector> and
// <algorithm>, in varied order. Editions differ in code, so no cache can take one for another.
std::string castle_program(int student, int edition);
// Forgets that a wall must part two different rooms.
std::string wrong_castle_program();

}  // namespace grader::bench
