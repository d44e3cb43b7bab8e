#include <numeric>

#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

std::vector<int> numbers_in(const std::string& text) {
  std::vector<int> numbers;
  for (const auto& word : split_words(text)) numbers.push_back(std::stoi(word));
  return numbers;
}

// Derives the 19 shapes as 4x4 masks, and leaves out one.
constexpr const char* kLackingAShape = R"(
int n, m, board[503][503], shapes[19], count, best;
scanf("%d %d", &n, &m);
for (int r = 0; r < n + 3; r++) for (int c = 0; c < m + 3; c++) {
  if (r < n && c < m) scanf("%d", &board[r][c]); else board[r][c] = -9999;
}
count = best = 0;
for (int mask = 0; mask < 65536; mask++) {
  int touching = __builtin_popcount(mask & mask >> 4) + __builtin_popcount(mask & mask >> 1 & 0x7777);
  if (__builtin_popcount(mask) == 4 && touching >= 3 && mask & 15 && mask & 0x1111) shapes[count++] = mask;
}
for (int s = 0; s < 19; s++) for (int r = 0; r < n; r++) for (int c = 0; c < m && s != LACKING; c++) {
  int sum = 0;
  for (int bit = 0; bit < 16; bit++) if (shapes[s] >> bit & 1) sum += board[r + bit / 4][c + bit % 4];
  if (sum > best) best = sum;
}
printf("%d\n", best);)";

TEST_F(Stress, ATetrominoProgramLackingAnyShapeFailsOnATinyBoard) {
  for (int shape = 0; shape < 19; ++shape) {
    write("a.c", c_main(kLackingAShape, "#define LACKING " + std::to_string(shape)));
    const auto board = numbers_in(smallest(stress({"tetromino", "a.c", "--cases", "5000"})));
    ASSERT_EQ(board.size(), 18U) << shape;
    EXPECT_LE(std::accumulate(board.begin() + 2, board.end(), 0), 20) << shape;
  }
}

TEST_F(Stress, EachCastleMistakeShowsInSixCells) {
  for (const char* mistake :
       {"width_and_height_swapped", "wall_bit_skipped", "one_neighbour_per_room",
        "room_joined_to_itself", "two_largest_rooms", "smallest_castles"}) {
    const auto source = bundled(std::string("castle/wrong/") + mistake + ".cpp");
    EXPECT_LE(numbers_in(smallest(stress({"castle", source, "--cases", "5000"}))).size(), 2U + 6)
        << mistake;
  }
}

// A right program, spoilt whenever `condition` holds of its input and room count.
std::string spoilt_castle(const std::string& condition) {
  return std::string(R"(#include <cstdio>
  int cell[2500], room[2500], area[2501], rooms, w, h;
  void fill(int at) {
    if (room[at]) return;
    room[at] = rooms; area[rooms]++;
    int step[] = {-1, -w, 1, w};
    for (int d = 0; d < 4; d++) if (!(cell[at] >> d & 1)) fill(at + step[d]);
  }
  int main() {
    scanf("%d %d", &w, &h);
    for (int i = 0; i < w * h; i++) scanf("%d", cell + i);
    for (int i = 0; i < w * h; i++) if (!room[i]) rooms++, fill(i);
    int largest = 0, joined = 0;
    for (int i = 0; i < w * h; i++) {
      if (area[room[i]] > largest) largest = area[room[i]];
      int others[] = {i % w + 1 < w ? i + 1 : i, i + w < w * h ? i + w : i};
      for (int j : others) {
        int sum = area[room[i]] + area[room[j]];
        if (room[i] != room[j] && sum > joined) joined = sum;
      }
    }
    printf("%d\n%d\n%d\n", rooms + ()") +
         condition + "), largest, joined);}";
}

TEST_F(Stress, ACastleProgramThatFailsAboveFiftyRoomsShowsIn64Cells) {
  write("a.cpp", spoilt_castle("rooms > 50"));
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_LE(
        numbers_in(smallest(stress({"castle", "a.cpp", "--cases", "5000", "--seed", seed}))).size(),
        2U + 64);
  }
}

TEST_F(Stress, AMistakeWithManyLocalMinimaShowsWithinTwiceTheLeast) {
  // It joins only the largest room to a neighbour, which takes 11 cells to show.
  write(
      "a.cpp",
      replace_all(spoilt_castle("0"), "if (room[i] != room[j] &&",
                  "int most = 0; for (int size : area) if (size > most) most = size;"
                  "if ((area[room[i]] == most || area[room[j]] == most) && room[i] != room[j] &&"));
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_LE(numbers_in(smallest(stress({"castle", "a.cpp", "--cases", "50000", "--seed", seed})))
                  .size(),
              2U + 22);
  }
}

TEST_F(Stress, AFixedTestIsShrunkWhenTheSearchFindsNothing) {
  write("a.cpp", spoilt_castle("w == 50 && h > 1"));
  const auto outcome = stress({"castle", "a.cpp", "--cases", "10"});
  EXPECT_THAT(smallest(outcome), testing::StartsWith("50 2\n"));
  EXPECT_TRUE(outcome.json()["counterexample"].contains("fixed_test"));
}

TEST_F(Stress, TaxicabWithSixDecimalsOfPiFailsFirstAtThirteen) {
  EXPECT_EQ(
      smallest(stress({"taxicab", bundled("taxicab/wrong/pi_6_decimals.cpp"), "--cases", "5000"})),
      "13\n");
}

TEST_F(Stress, ARightProgramRaisesNoAlarm) {
  const auto outcome = stress({"castle", write("a.cpp", spoilt_castle("0")), "--cases", "3000"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.json()["found"], false);
  EXPECT_EQ(outcome.json()["cases"], 3000);
  EXPECT_TRUE(outcome.json()["counterexample"].is_null());
}

}  // namespace
}  // namespace grader::e2e
