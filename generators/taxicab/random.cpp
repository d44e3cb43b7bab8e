// A random radius: random SEED.
#include "draw.hpp"

int main(int argc, char** argv) {
  draw::init(argc, argv);
  draw::print(draw::size(1, 10000));
}
