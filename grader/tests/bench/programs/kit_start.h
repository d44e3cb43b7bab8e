// The start of a header for problems' tools. The benchmark repeats kit_part.h after it, until the
// header is about as long, and as slow to compile, as those that setters use.
#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

unsigned long long kit_state;
std::map<std::string, std::string> kit_options;

long long next_number(long long low, long long high) {
  kit_state = kit_state * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + static_cast<long long>((kit_state >> 33) % (high - low + 1));
}

[[noreturn]] void quit(int status, const std::string& message) {
  std::cerr << message << std::endl;
  std::exit(status);
}

template <typename Value>
std::string shown(const Value& value) {
  std::stringstream text;
  text << value;
  return text.str();
}

void start_generator(int count, char** words) {
  for (int i = 1; i < count; ++i) {
    const std::string word = words[i];
    for (const char c : word) kit_state = kit_state * 131 + c;
    kit_options[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
}
