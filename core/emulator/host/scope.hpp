// A construct that a thread is in, as gpulab-rewrite has described it.
#pragma once

#include <gpulab/emulator/parts/directives.h>

#include <deque>
#include <functional>

#include "emulator/host/timeline.hpp"

namespace gpulab::emulator {

// [lower:length] of a section.
struct Dimension {
  std::int64_t lower = 0, length = 0;
  std::size_t element_bytes = 0;
  Address first = 0;  // of the element 0

  Span span() const {
    return {first + static_cast<Address>(lower) * element_bytes,
            static_cast<std::size_t>(length) * element_bytes};
  }
};

// A variable or a section that a clause names, or that the construct's code does.
struct Item {
  gpulab_clause clause = gpulab_used;
  const char* name = "";
  Span variable = {};  // for a section of a pointer's target, the pointer itself
  bool is_scalar = false;
  int type = 0;  // a gpulab_type, or another of the compiler's
  gpulab_operator reduces_with = gpulab_other_operator;
  std::size_t first_dimension = 0, dimensions = 0;  // in the scope's list
  Span memory = {};                                 // the variable, or its first dimension
  std::optional<std::size_t> saved_at = {};         // where the scope keeps the value that it had

  // Each iteration, or each gang, has a copy of its own.
  bool is_privatized() const { return clause >= gpulab_private && clause <= gpulab_counter; }
};

struct NamedPointer {
  const char* name = "";
  Address value = 0;
};

struct Settings {
  int flags = 0;
  bool condition = true;
  std::optional<int> queue = {}, wait_device = {}, device = {}, default_queue = {};
  std::optional<bool> on_host = {};
  bool waits_for_all = false;
  std::optional<std::int64_t> gangs = {}, workers = {}, lanes = {};
  std::size_t safelen = 0;
  int collapsed_loops = 1;

  bool has(gpulab_flag flag) const { return (flags & flag) != 0; }
};

// The iterations of a loop, or the gangs of a region. They run in order on one strand, so the
// timeline takes the earlier ones to come before the present one. Those are the moments of the
// *hole*, and nothing promises that they do.
struct Iterations {
  bool may_race = false;
  bool only_between_gangs = false;  // a gang takes its own share in order
  bool count_as_parallel = false;
  bool are_several = false;  // in a thread's share of an OpenMP loop

  Moment hole_begin = 0, hole_end = 0;

  std::int64_t until_own = 0, stride = 1;  // for a gang's share of them
  std::int64_t taken = 0;
  std::int64_t span_at_start = 0, longest_span = 0;

  bool is_in_hole(Moment moment) const { return moment >= hole_begin && moment < hole_end; }
};

struct Scope {
  bool is_compute() const { return construct <= gpulab_serial; }
  const Item* item_at(Address address) const {
    const auto found =
        std::ranges::find_if(items, [&](const Item& item) { return item.memory.holds(address); });
    return found == items.end() ? nullptr : &*found;
  }

  gpulab_construct construct = gpulab_data;
  Site site = 0;
  // Stack memory from here up is older than the construct. Below, only its items are.
  Address frame = 0;
  std::uint64_t allocations_before = 0;
  int loop_number = 0;  // of an OpenMP loop, in its file
  bool has_private_copies = false, has_reductions = false;
  Settings settings = {};
  Iterations iterations = {};
  std::function<void()> on_leaving = {};

  std::vector<Item> items = {};
  std::vector<Dimension> dimensions = {};
  std::vector<NamedPointer> pointers = {};
  std::vector<int> queues_waited_for = {};
  std::vector<std::byte> saved = {};
  std::deque<Moment> recent_iterations = {};  // when each began, back to the safelen
};

// An inner loop is entered millions of times, so a scope that has been left keeps its lists' room.
class Scopes {
 public:
  std::size_t size() const { return size_; }
  Scope& operator[](std::size_t index) const { return *scopes_[index]; }
  Scope& top() const { return *top_; }

  Scope& push(gpulab_construct construct, Site site, Address frame) {
    if (size_ == scopes_.size()) scopes_.push_back(std::make_unique<Scope>());
    Scope& scope = *(top_ = scopes_[size_++].get());
    scope.construct = construct;
    scope.site = site;
    scope.frame = frame;
    scope.has_private_copies = scope.has_reductions = false;
    scope.settings = {};
    scope.iterations = {};
    scope.items.clear();
    scope.dimensions.clear();
    scope.pointers.clear();
    scope.queues_waited_for.clear();
    scope.saved.clear();
    scope.recent_iterations.clear();
    return scope;
  }
  void pop() { top_ = --size_ == 0 ? nullptr : scopes_[size_ - 1].get(); }

 private:
  std::vector<std::unique_ptr<Scope>> scopes_;
  std::size_t size_ = 0;
  Scope* top_ = nullptr;
};

}  // namespace gpulab::emulator
