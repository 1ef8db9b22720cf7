#include "emulator/executor/circle.hpp"

#include <bit>
#include <string_view>

namespace gpulab::emulator {
namespace {

std::size_t mixed(std::size_t hash, std::size_t word) {
  return std::rotl(hash, 5) * 0x9e3779b97f4a7c15 + word;
}

}  // namespace

[[gnu::noinline, gnu::no_sanitize_address]] std::size_t hash_of_stack(Address top) {
  std::size_t hash = 0;
  for (Address word = address_of(__builtin_frame_address(0)); word < top; word += sizeof hash)
    hash = mixed(hash, *reinterpret_cast<const std::size_t*>(bytes_at(word)));
  return hash;
}

// Of all that a kernel may write. None if that is too much.
std::optional<std::size_t> CircleWatch::hash_of_memory() {
  constexpr std::size_t most_bytes = 256 << 20;
  std::vector<Span> spans;
  for (const auto& [start, region] : machine_->regions.all()) {
    if (!region.freed && region.space != Space::pageable) spans.push_back({start, region.bytes});
  }
  for (const Symbol& symbol : machine_->image.symbols()) {
    if (symbol.space == Space::shared)
      spans.push_back({machine_->image.thread_variables() + symbol.span.start, symbol.span.bytes});
  }
  if (const Address start = machine_->image.dynamic_shared())
    spans.push_back({start, most_shared_bytes});
  std::size_t hash = 0, bytes = 0;
  for (const Span& span : spans) {
    bytes += span.bytes;
    if (bytes > most_bytes) return std::nullopt;
    const std::string_view contents(reinterpret_cast<const char*>(bytes_at(span.start)),
                                    span.bytes);
    hash = mixed(hash, std::hash<std::string_view>()(contents));
  }
  return hash;
}

bool CircleWatch::has_come_round(std::uint64_t turn, std::size_t stack) {
  if (std::exchange(turn_, turn) != turn) {
    stacks_.clear();
    suspect_.reset();
  }
  const bool is_new = stacks_.insert(stack).second;
  if (is_new || looks_left_ == 0 || (suspect_ && suspect_->stack != stack)) return false;
  --looks_left_;
  const std::optional<std::size_t> memory = hash_of_memory();
  if (!memory) return false;
  if (suspect_ && suspect_->memory == *memory) return true;
  suspect_ = {.stack = stack, .memory = *memory};
  return false;
}

}  // namespace gpulab::emulator
