// A generator's reply, which the grader decodes and a generator then replays.
#include "draw/source.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void draw_some(draw::Source& source) {
  const draw::Int n = source.size(1, 9);
  const draw::Int m = source.size(n - 1, n * (n - 1) / 2);
  std::vector<bool> seen(n * n);
  for (const auto& [from, to] : source.graph(n, m, draw::Connected::yes)) {
    require(from >= 1 && to >= 1 && from <= n && to <= n && from != to,
            "an edge joins two vertices");
    require(!seen[(from - 1) * n + to - 1], "no edge is repeated");
    seen[(from - 1) * n + to - 1] = seen[(to - 1) * n + from - 1] = true;
  }
  for (const draw::Int value : source.array(n, -5, 5))
    require(value * value <= 25, "a value is in its range");
}

std::string recorded_tape() {
  draw::Source source(1);
  draw_some(source);
  return draw::encode({draw::kFullScale, source.take_tape()});
}

void decode_tape(std::string_view bytes) {
  const auto message = draw::decode(bytes);
  if (!message) return;
  const auto again = draw::encode(*message);
  require(again.size() <= bytes.size() && draw::decode(again).value().tape == message->tape,
          "a message survives encoding");
  draw::Source source(0, message->scale, message->tape);
  draw_some(source);
  draw::Source replay(1, 0, source.tape());
  draw_some(replay);
  require(replay.tape() == source.tape(), "what a replay recorded replays to itself");
}

const Target kTape("tape", {recorded_tape(), draw::encode({})}, decode_tape);

}  // namespace
}  // namespace grader::fuzz
