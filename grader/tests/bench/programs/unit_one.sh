#!/usr/bin/env bash
# unit_one.sh FOLDER compiles a student's stack with the tests, runs them, and prints the verdict.
g++ -std=c++17 -I"$1" "$1/Stack.cpp" generators/stack/*_test.cpp -lgtest -lgtest_main -pthread \
  -o "$1.bin" || exec echo CE
"./$1.bin" >/dev/null || exec echo WA
echo AC
