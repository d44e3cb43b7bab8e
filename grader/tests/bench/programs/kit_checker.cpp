#include "kit.h"

int main(int, char** words) {
  std::ifstream output(words[2]), answer(words[3]);
  Reader2 theirs(output);
  Reader3 ours(answer);
  const auto found = theirs.number(-EDITION * 100, 900, "the sum");
  theirs.end();
  const auto wanted = ours.number(-EDITION * 100, 900, "the answer");
  quit(found == wanted ? 0 : 1, "expected " + shown(wanted) + ", found " + shown(found));
}
