#include "tests/bench/castle_class.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::bench {
namespace {

// A part of a program, as written with all of the standard library and with only three headers.
struct Piece {
  const char* with_everything;
  const char* with_three;
};

constexpr const char* kGlobals = R"(using namespace std;

int w, h;
vector<vector<int>> wall, room;
vector<int> area;
const int dy[] = {0, -1, 0, 1}, dx[] = {-1, 0, 1, 0};
)";

// Each defines explore(y, x, id), which marks a room and returns its area.
constexpr Piece kBreadthFirst{R"(
int explore(int sy, int sx, int id) {
  queue<pair<int, int>> q;
  q.push({sy, sx});
  room[sy][sx] = id;
  int cells = 0;
  for (; !q.empty(); q.pop(), cells++) {
    auto [y, x] = q.front();
    for (int d = 0; d < 4; d++) {
      if (wall[y][x] >> d & 1 || room[y + dy[d]][x + dx[d]] >= 0) continue;
      room[y + dy[d]][x + dx[d]] = id;
      q.push({y + dy[d], x + dx[d]});
    }
  }
  return cells;
}
)",
                              R"(
int explore(int sy, int sx, int id) {
  vector<pair<int, int>> q = {{sy, sx}};
  room[sy][sx] = id;
  for (size_t head = 0; head < q.size(); head++) {
    int y = q[head].first, x = q[head].second;
    for (int d = 0; d < 4; d++) {
      if (wall[y][x] >> d & 1 || room[y + dy[d]][x + dx[d]] >= 0) continue;
      room[y + dy[d]][x + dx[d]] = id;
      q.emplace_back(y + dy[d], x + dx[d]);
    }
  }
  return q.size();
}
)"};

constexpr const char* kRecursive = R"(
int explore(int y, int x, int id) {
  if (room[y][x] >= 0) return 0;
  room[y][x] = id;
  int cells = 1;
  for (int d = 0; d < 4; d++)
    if (!(wall[y][x] & (1 << d))) cells += explore(y + dy[d], x + dx[d], id);
  return cells;
}
)";

constexpr Piece kStack{R"(
int explore(int sy, int sx, int id) {
  stack<int> todo;
  todo.push(sy * w + sx);
  int cells = 0;
  while (!todo.empty()) {
    int y = todo.top() / w, x = todo.top() % w;
    todo.pop();
    if (room[y][x] >= 0) continue;
    room[y][x] = id;
    cells++;
    bitset<4> closed(wall[y][x]);
    for (int d = 0; d < 4; d++)
      if (!closed[d]) todo.push((y + dy[d]) * w + x + dx[d]);
  }
  return cells;
}
)",
                       R"(
struct Cell { int y, x; };
int explore(int sy, int sx, int id) {
  vector<Cell> todo(1, Cell{sy, sx});
  int cells = 0;
  while (!todo.empty()) {
    Cell c = todo.back();
    todo.pop_back();
    if (room[c.y][c.x] >= 0) continue;
    room[c.y][c.x] = id;
    cells++;
    for (int d = 0; d < 4; d++)
      if (!(wall[c.y][c.x] >> d & 1)) todo.push_back({c.y + dy[d], c.x + dx[d]});
  }
  return cells;
}
)"};

constexpr const char* kByLayers = R"(
int explore(int sy, int sx, int id) {
  int cells = 0;
  for (vector<int> layer = {sy * w + sx}; !layer.empty();) {
    vector<int> following;
    for (int c : layer) room[c / w][c % w] = id, cells++;
    for (int c : layer)
      for (int d = 0; d < 4; d++)
        if (!(wall[c / w][c % w] >> d & 1) && room[c / w + dy[d]][c % w + dx[d]] < 0)
          following.push_back(c + dy[d] * w + dx[d]);
    sort(following.begin(), following.end());
    following.erase(unique(following.begin(), following.end()), following.end());
    layer.swap(following);
  }
  return cells;
}
)";

// Each defines find_rooms(), which fills `room` and `area`.
constexpr const char* kExploreAll = R"(
void find_rooms() {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      if (room[y][x] < 0) area.push_back(explore(y, x, area.size()));
}
)";

constexpr const char* kUnionFind = R"(
vector<int> parent;
int root(int c) { return parent[c] == c ? c : parent[c] = root(parent[c]); }
void unite(int a, int b) { a = root(a), b = root(b), parent[max(a, b)] = min(a, b); }
void find_rooms() {
  for (int c = 0; c < w * h; c++) {
    parent.push_back(c);
    if (!(wall[c / w][c % w] & 1)) unite(c, c - 1);
    if (!(wall[c / w][c % w] & 2)) unite(c, c - w);
  }
  for (int c = 0; c < w * h; c++) {
    int r = root(c);
    if (r == c) room[c / w][c % w] = area.size(), area.push_back(0);
    area[room[c / w][c % w] = room[r / w][r % w]]++;
  }
}
)";

// Each runs for every pair of neighbouring cells in rooms a and b, and then sets `best`.
struct WallSearch {
  const char *before, *each_pair, *after;
};
constexpr WallSearch kWallSearches[][2] = {
    {{"", "best = max(best, area[a] + area[b]);", ""},
     {"", "if (area[a] + area[b] > best) best = area[a] + area[b];", ""}},
    {{"priority_queue<int> sums;", "sums.push(area[a] + area[b]);", "best = sums.top();"},
     {"vector<int> sums;", "sums.push_back(area[a] + area[b]);",
      "sort(sums.rbegin(), sums.rend());\n  best = sums[0];"}},
    {{"map<int, set<int>> touches;", "touches[a].insert(b);",
      "for (auto& [a, others] : touches)\n"
      "    for (int b : others) best = max(best, area[a] + area[b]);"},
     {"vector<vector<int>> touches(area.size());", "touches[a].push_back(b);",
      "for (size_t a = 0; a < area.size(); a++)\n"
      "    for (int b : touches[a]) best = max(best, area[a] + area[b]);"}},
};

constexpr const char* kMain = R"(
int main() {{
  {}cin >> w >> h;
  wall.assign(h, vector<int>(w));
  room.assign(h, vector<int>(w, -{}));
  for (auto& row : wall)
    for (int& cell : row) cin >> cell;
  find_rooms();
  int best = 0;
  {}
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      for (int d = 2; d < 4; d++) {{
        if (y + dy[d] >= h || x + dx[d] >= w) continue;
        int a = room[y][x], b = room[y + dy[d]][x + dx[d]];
        if (a == b) continue;
        {}
      }}
  {}
  cout << area.size() << "\n" << *max_element(area.begin(), area.end()) << "\n" << best << endl;
}}
)";

std::string three_includes(int order) {
  Strings headers{"algorithm", "iostream", "vector"};
  for (int i = 0; i < order % 6; ++i) std::next_permutation(headers.begin(), headers.end());
  return "#include <" + join(headers, ">\n#include <") + ">\n";
}

std::string room_finder(int way, bool everything) {
  const auto choose = [&](const Piece& piece) {
    return everything ? piece.with_everything : piece.with_three;
  };
  const Strings explorers{choose(kBreadthFirst), kRecursive, choose(kStack), kByLayers};
  return way < std::ssize(explorers) ? explorers[way] + kExploreAll : kUnionFind;
}

}  // namespace

std::string castle_program(int student, int edition) {
  const bool everything = student % 2 == 0;
  const int design = student / 2;
  const WallSearch& search = kWallSearches[design % 3][everything ? 0 : 1];
  std::string text;
  if (student % 7 == 1) text = fmt::format("// Castle, by student {}\n", student);
  if (student % 7 == 4) text = fmt::format("/*\n * Homework 3\n * Student {}\n */\n\n", student);
  text += everything ? "#include <bits/stdc++.h>\n" : three_includes(design + edition);
  // Any negative number marks a cell that has no room yet.
  return text + kGlobals + room_finder(design % 5, everything) +
         fmt::format(kMain, design % 2 == 0 ? "" : "ios::sync_with_stdio(false);\n  ", 1 + edition,
                     search.before, search.each_pair, search.after);
}

std::string wrong_castle_program() {
  return replace_all(castle_program(1, 0), "if (a == b) continue;", "");
}

}  // namespace grader::bench
