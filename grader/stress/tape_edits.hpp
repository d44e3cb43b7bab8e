// Edits recorded draws, to shrink an input or to make it slower. Every result can be replayed.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "draw/random.hpp"

namespace grader::stress {

bool is_single(const draw::Block& block);
draw::Int simplest_of(const draw::Block& block);
// How far a value is from the block's simplest.
std::uint64_t distance_of(const draw::Block& block, draw::Int value);
// The value at that distance from the simplest, on the side that `like` is on.
draw::Int at_distance(const draw::Block& block, draw::Int like, std::uint64_t distance);

// Every value of the tape but the sizes, as one list.
std::vector<std::pair<draw::Block*, draw::Int*>> cells_of(draw::Tape& tape);

// What depends on one drawn number, learnt by lowering it by one and comparing the tapes.
struct Dependents {
  struct Shape {
    std::size_t block;
    draw::Int rows, columns;  // that each unit of the number stands for
  };
  std::vector<Shape> shapes;
  std::vector<std::size_t> positions;  // blocks that have it as upper bound; they may be indices
  std::size_t blocks = 0;              // that each unit stands for

  static Dependents between(const draw::Tape& before, const draw::Tape& lowered,
                            std::size_t number);
};

// Lowers the number by `count` and removes the rows and columns of units `start` onward, so that
// the rest keep their values. With `renumber`, positions past the gap follow what they point at.
draw::Tape without_band(draw::Tape tape, std::size_t number, const Dependents& dependents,
                        draw::Int start, draw::Int count, bool renumber);

// Gives a few values, near each other, their neighbours' or random ones.
void jiggle(draw::Tape& tape, draw::Random& random);

// One random change of the kind that makes programs slow: larger, flatter, spikier or ordered.
void mutate(draw::Tape& tape, draw::Random& random);

}  // namespace grader::stress
