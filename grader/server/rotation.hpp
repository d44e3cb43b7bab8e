// A queue in which people take turns. Each has at most one task under way, and then goes to the
// back, so nobody waits for more than one task of each other person.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>

#include "server/roster.hpp"

namespace grader::server {

template <typename Task>
class Rotation {
 public:
  // Among the tasks that could start, those of a lower `rank` go first.
  void push(Id person, int rank, Task task) {
    if (!tasks_.contains(person) && !busy_.contains(person)) line_.push_back(person);
    tasks_[person].emplace(rank, std::move(task));
  }

  bool has_next() const { return !line_.empty(); }

  // Only if has_next. Call `finish` with the person afterwards.
  std::pair<Id, Task> pop() {
    const auto next = std::ranges::min_element(
        line_, {}, [&](Id each) { return tasks_.at(each).begin()->first; });
    const Id person = *next;
    line_.erase(next);
    busy_.insert(person);
    auto& own = tasks_.at(person);
    Task task = std::move(own.extract(own.begin()).mapped());
    if (own.empty()) tasks_.erase(person);
    return {person, std::move(task)};
  }

  void finish(Id person) {
    busy_.erase(person);
    if (tasks_.contains(person)) line_.push_back(person);
  }

  // How many other people come first.
  std::size_t ahead_of(Id person) const { return std::ranges::find(line_, person) - line_.begin(); }

 private:
  std::deque<Id> line_;  // those who have a task waiting, and none under way
  std::map<Id, std::multimap<int, Task>> tasks_;
  std::set<Id> busy_;
};

}  // namespace grader::server
