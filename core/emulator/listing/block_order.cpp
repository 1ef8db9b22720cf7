// Reverse postorder puts each block after those that lead to it, bar the edges that go back to a
// loop's head. Sorting by the heads of the loops around a block, and then by its own place, also
// keeps each loop together.
#include "emulator/listing/block_order.hpp"

#include <algorithm>
#include <map>

namespace gpulab {
namespace {

using Blocks = std::vector<std::size_t>;

// Each block's place in reverse postorder. Those that nothing leads to come first.
Blocks places_in_flow(const Successors& successors) {
  Blocks places(successors.size()), edges_taken(successors.size());
  std::vector<bool> seen(successors.size());
  std::size_t next = successors.size();
  for (std::size_t root = 0; root < successors.size(); ++root) {
    for (Blocks path = seen[root] ? Blocks() : Blocks{root}; !path.empty();) {
      const std::size_t block = path.back();
      seen[block] = true;
      if (edges_taken[block] == successors[block].size()) {
        places[block] = --next;
        path.pop_back();
      } else if (const std::size_t to = successors[block][edges_taken[block]++]; !seen[to]) {
        path.push_back(to);
      }
    }
  }
  return places;
}

// For each block, the places of the heads of the loops around it, outermost first.
std::vector<Blocks> loops_around(const Successors& successors, const Blocks& places) {
  Successors predecessors(successors.size());
  std::map<std::size_t, Blocks> ends_by_head;
  for (std::size_t from = 0; from < successors.size(); ++from) {
    for (const std::size_t to : successors[from]) {
      predecessors[to].push_back(from);
      if (places[to] <= places[from]) ends_by_head[places[to]].push_back(from);
    }
  }
  std::vector<Blocks> loops(successors.size());
  for (auto& [head, waiting] : ends_by_head) {
    while (!waiting.empty()) {
      const std::size_t block = waiting.back();
      waiting.pop_back();
      if (places[block] < head || (!loops[block].empty() && loops[block].back() == head)) continue;
      loops[block].push_back(head);
      if (places[block] != head)
        waiting.insert(waiting.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  return loops;
}

}  // namespace

std::vector<OrderedBlock> order_blocks(const Successors& successors) {
  const Blocks places = places_in_flow(successors);
  const std::vector<Blocks> loops = loops_around(successors, places);
  std::map<Blocks, std::size_t> sorted;
  for (std::size_t block = 0; block < successors.size(); ++block) {
    Blocks key = loops[block];
    key.push_back(places[block]);
    sorted[key] = block;
  }
  std::vector<OrderedBlock> order;
  std::map<std::size_t, std::size_t> last_by_head;
  for (const auto& [key, block] : sorted) {
    for (const std::size_t head : loops[block]) last_by_head[head] = order.size();
    order.push_back({.block = block});
  }
  for (std::size_t at = 0; at < order.size(); ++at) {
    const Blocks& around = loops[order[at].block];
    if (!around.empty()) order[at].rest_of_loop = last_by_head[around.back()] - at;
  }
  return order;
}

}  // namespace gpulab
