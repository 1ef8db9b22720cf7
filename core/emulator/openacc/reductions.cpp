#include "emulator/openacc/reductions.hpp"

#include <cstring>
#include <limits>

#include "emulator/host/constructs.hpp"

namespace gpulab::emulator {
namespace {

template <class T>
T identity_of(gpulab_operator with) {
  switch (with) {
    case gpulab_product:
    case gpulab_and: return 1;
    case gpulab_max: return -std::numeric_limits<T>::infinity();
    case gpulab_min: return std::numeric_limits<T>::infinity();
    case gpulab_bit_and: return std::numeric_limits<T>::max();
    default: return 0;
  }
}

template <class T>
T combined(gpulab_operator with, T total, T part) {
  if constexpr (std::is_integral_v<T>) {
    if (with == gpulab_bit_and) return total & part;
    if (with == gpulab_bit_or) return total | part;
    if (with == gpulab_bit_xor) return total ^ part;
  }
  switch (with) {
    case gpulab_product: return total * part;
    case gpulab_max: return std::max(total, part);
    case gpulab_min: return std::min(total, part);
    case gpulab_and: return total != 0 && part != 0;
    case gpulab_or: return total != 0 || part != 0;
    default: return total + part;
  }
}

// An integer of any width and sign is right in the low bytes of an unsigned one.
template <class T>
void fold_as(const Item& item, std::byte* total_at, bool has_part) {
  T total = 0, part = 0;
  std::memcpy(&total, total_at, item.memory.bytes);
  std::memcpy(&part, bytes_at(item.memory.start), item.memory.bytes);
  if (has_part) total = combined(item.reduces_with, total, part);
  part = identity_of<T>(item.reduces_with);
  std::memcpy(total_at, &total, item.memory.bytes);
  std::memcpy(bytes_at(item.memory.start), &part, item.memory.bytes);
}

void fold(Scope& loop, const Item& item, bool has_part) {
  std::byte* total = &loop.saved[*item.saved_at];
  if (item.type == gpulab_integer) return fold_as<std::uint64_t>(item, total, has_part);
  item.memory.bytes == sizeof(float) ? fold_as<float>(item, total, has_part)
                                     : fold_as<double>(item, total, has_part);
}

bool is_being_folded(const Item& item) { return item.clause == gpulab_reduction && item.saved_at; }

}  // namespace

bool can_be_folded(const Item& reduction) {
  const bool compares =
      reduction.reduces_with == gpulab_max || reduction.reduces_with == gpulab_min;
  // C takes a bool for an integer, and a sum of those stops at 1.
  const bool is_integer =
      reduction.type == gpulab_integer && !compares && reduction.memory.bytes > 1;
  const bool is_real = reduction.type == gpulab_real && reduction.memory.bytes >= sizeof(float);
  return reduction.is_scalar && reduction.reduces_with != gpulab_other_operator &&
         (is_integer || is_real) && reduction.memory.bytes <= sizeof(double);
}

void begin_reduction(Scope& loop, Item& reduction) {
  set_aside(loop, reduction);
  fold(loop, reduction, false);
  loop.has_reductions = true;
}

void fold_reductions(Scope& loop) {
  for (const Item& item : loop.items) {
    if (is_being_folded(item)) fold(loop, item, true);
  }
}

void end_reductions(Scope& loop) {
  fold_reductions(loop);
  for (const Item& item : loop.items) {
    if (is_being_folded(item)) put_back(loop, item);
  }
}

}  // namespace gpulab::emulator
