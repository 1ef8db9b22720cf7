#include "runner/workload.hpp"

#include <atomic>
#include <cstring>
#include <gpulab/internal/poison.hpp>
#include <random>

#include "base/parallel.hpp"
#include "worker/worker.hpp"

namespace gpulab {
namespace {

constexpr std::size_t fill_grain = 1 << 16;

// An input that is too large to hold twice is made again from its seed when it is needed.
bool keeps_copy(const Problem& problem, std::size_t buffer) {
  const BufferSpec& spec = problem.buffers()[buffer];
  if (spec.role != Role::in) return is_input(spec.role);
  return spec.fill == Parts::whole || spec.has_padding() || problem.bytes(buffer) <= 128 << 20;
}

std::byte byte_of(std::uint32_t word, std::int64_t position) {
  return static_cast<std::byte>(word >> (8 * (position & 3)));
}

// Bytes [begin, end) from `origin`, as if the word were repeated from there.
void write_pattern(std::byte* origin, std::int64_t begin, std::int64_t end, std::uint32_t word) {
  for (; begin < end && (begin & 3) != 0; ++begin) origin[begin] = byte_of(word, begin);
  for (; begin + 4 <= end; begin += 4) std::memcpy(origin + begin, &word, 4);
  for (; begin < end; ++begin) origin[begin] = byte_of(word, begin);
}

// If it starts right and repeats every four bytes, all of it is right.
bool holds_pattern(const std::byte* origin, std::int64_t begin, std::int64_t end,
                   std::uint32_t word) {
  for (std::int64_t at = begin; at < begin + 4; ++at) {
    if (origin[at] != byte_of(word, at)) return false;
  }
  return std::memcmp(origin + begin, origin + begin + 4,
                     static_cast<std::size_t>(end - begin - 4)) == 0;
}

std::uint32_t poison_for(const BufferSpec& spec) {
  return spec.has_only(Element::f32) ? gpulab_detail::float_poison : gpulab_detail::poison;
}

}  // namespace

double Workload::bytes_needed(const Problem& problem) {
  double bytes = problem.total_bytes();
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    if (keeps_copy(problem, b)) bytes += static_cast<double>(problem.bytes(b));
    const BufferSpec& spec = problem.buffers()[b];
    if (spec.reference == Parts::whole || spec.any_order)
      bytes += 16 * static_cast<double>(problem.elements(b) * spec.fields.size());
  }
  return bytes;
}

Workload::Workload(Problem& problem, Arena& arena) : problem_(problem) {
  slots_ = slots_for(problem);
  arena.reserve(span_of(slots_));
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    copies_.push_back(keeps_copy(problem, b)
                          ? std::make_unique_for_overwrite<std::byte[]>(slots_[b].bytes)
                          : nullptr);
    views_.after.push_back(arena.data() + slots_[b].offset + guard_bytes);
    views_.before.push_back(copies_[b] ? copies_[b].get() : views_.after[b]);
  }
}

// Each buffer's differs, so that a stray copy from one guard zone to another shows.
std::uint32_t Workload::guard_word(std::size_t buffer) const {
  return poison_for(spec(buffer)) - 0x101 * static_cast<std::uint32_t>(buffer + 1);
}

void Workload::fill(const Range& range, std::uint64_t seed) {
  const std::size_t size = spec(range.buffer).element_bytes, start = range.begin * size;
  auto* to = static_cast<std::byte*>(views_.before[range.buffer]) + start;
  problem_.fill(views_, range.buffer, seed, range.begin, range.end, to);
  if (copies_[range.buffer]) std::memcpy(data(range.buffer) + start, to, range.end * size - start);
}

void Workload::poison(const Range& range) {
  const std::size_t size = spec(range.buffer).element_bytes;
  write_pattern(data(range.buffer), static_cast<std::int64_t>(range.begin * size),
                static_cast<std::int64_t>(range.end * size), poison_for(spec(range.buffer)));
}

// To zeros, or to what the runner's copy holds.
void Workload::reset(std::size_t buffer) {
  parallel_for(slots_[buffer].bytes, 4 << 20, [&](std::size_t begin, std::size_t end) {
    if (copies_[buffer]) {
      std::memcpy(data(buffer) + begin, &copies_[buffer][begin], end - begin);
    } else {
      std::memset(data(buffer) + begin, 0, end - begin);
    }
  });
}

void Workload::refill(std::uint64_t seed) {
  seed_ = seed;
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    const auto bytes = static_cast<std::int64_t>(slots_[b].bytes);
    write_pattern(data(b), -static_cast<std::int64_t>(guard_bytes), 0, guard_word(b));
    write_pattern(data(b), bytes, bytes + static_cast<std::int64_t>(slots_[b].tail()),
                  guard_word(b));
    if (spec(b).role == Role::zeroed_out) {
      reset(b);
      continue;
    }
    const std::size_t count = problem_.elements(b);
    parallel_for(count, spec(b).fill == Parts::whole ? count : fill_grain,
                 [&](std::size_t begin, std::size_t end) {
                   is_input(spec(b).role) ? fill({b, begin, end}, seed) : poison({b, begin, end});
                 });
  }
}

std::vector<Range> Workload::vary(std::uint64_t seed) {
  constexpr std::size_t places = 4, length = 8;
  std::mt19937_64 random(seed);
  std::vector<Range> outputs;
  for (std::size_t place = 0; place < places; ++place) {
    // The same share of the way through each buffer, where an output is likeliest to depend on the
    // changed inputs.
    const double share = std::uniform_real_distribution()(random);
    for (std::size_t b = 0; b < slots_.size(); ++b) {
      const std::size_t count = problem_.elements(b),
                        begin =
                            static_cast<std::size_t>(share * static_cast<double>(count)) % count;
      const Range range{b, begin, std::min(begin + length, count)};
      if (is_input(spec(b).role) && spec(b).fill == Parts::any) fill(range, seed);
      if (spec(b).role == Role::out || spec(b).role == Role::returned) poison(range);
      if (is_output(spec(b).role)) outputs.push_back(range);
    }
  }
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (has(std::array{Role::in_out, Role::overwritable, Role::zeroed_out}, spec(b).role)) reset(b);
  }
  return outputs;
}

void Workload::zero_outputs() {
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (spec(b).role == Role::out) reset(b);
  }
}

std::optional<std::size_t> Workload::first_changed(std::size_t buffer) const {
  const std::size_t size = spec(buffer).element_bytes;
  std::atomic<std::size_t> first{SIZE_MAX};
  parallel_for(problem_.elements(buffer), fill_grain, [&](std::size_t begin, std::size_t end) {
    const std::size_t bytes = (end - begin) * size;
    const auto again =
        copies_[buffer] ? nullptr : std::make_unique_for_overwrite<std::byte[]>(bytes);
    if (again) problem_.fill(views_, buffer, seed_, begin, end, again.get());
    const std::byte *was = again ? again.get() : &copies_[buffer][begin * size],
                    *is = data(buffer) + begin * size;
    if (std::memcmp(was, is, bytes) == 0) return;
    const std::size_t index =
        begin + static_cast<std::size_t>(std::mismatch(was, was + bytes, is).first - was) / size;
    for (std::size_t known = first; index < known && !first.compare_exchange_weak(known, index);) {
    }
  });
  return first == SIZE_MAX ? std::nullopt : std::optional(first.load());
}

std::optional<std::pair<std::int64_t, std::int64_t>> Workload::stray_writes(
    std::size_t buffer) const {
  const auto size = static_cast<std::int64_t>(spec(buffer).element_bytes),
             bytes = static_cast<std::int64_t>(slots_[buffer].bytes);
  const std::byte* origin = data(buffer);
  const std::uint32_t word = guard_word(buffer);
  std::optional<std::pair<std::int64_t, std::int64_t>> found;
  const auto look_at = [&](std::int64_t at) {
    if (origin[at] == byte_of(word, at)) return;
    const std::int64_t element = (at < 0 ? at - size + 1 : at) / size;
    found = {found ? found->first : element, element};
  };
  const auto guard = static_cast<std::int64_t>(guard_bytes),
             end = bytes + static_cast<std::int64_t>(slots_[buffer].tail());
  if (!holds_pattern(origin, bytes, end, word)) {
    for (std::int64_t at = bytes; at < end; ++at) look_at(at);
  } else if (!holds_pattern(origin, -guard, 0, word)) {
    for (std::int64_t at = -1; at >= -guard; --at) look_at(at);
  }
  return found;
}

std::optional<std::size_t> Workload::length_of(std::size_t buffer) const {
  const std::size_t count = problem_.elements(buffer);
  if (spec(buffer).length.empty()) return count;
  const std::size_t source = problem_.buffer_named(spec(buffer).length),
                    room = problem_.shape(buffer).empty() ? 1 : problem_.shape(buffer)[0];
  const double said = spec(source).value_at(data(source), 0, 0);
  if (said < 0 || said > static_cast<double>(room)) return std::nullopt;
  return static_cast<std::size_t>(said) * (count / room);
}

// A byte or two of real data often look like poison, so a narrow number counts only in a run of
// four bytes that all do.
bool Workload::is_poison(std::size_t buffer, std::size_t index, std::size_t field) const {
  if (spec(buffer).role == Role::returned) return false;  // whatever it is, it was returned
  constexpr std::size_t word_bytes = sizeof gpulab_detail::poison;
  const Field& number = spec(buffer).fields[field];
  const std::size_t size = size_of(number.element), bytes = slots_[buffer].bytes;
  const auto holds_only = [&](std::uint32_t word, std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      if (data(buffer)[at] != byte_of(word, static_cast<std::int64_t>(at))) return false;
    }
    return true;
  };
  const std::size_t begin = index * spec(buffer).element_bytes + number.offset, end = begin + size,
                    run = std::max(size, word_bytes);
  return std::ranges::any_of(
      std::array{gpulab_detail::poison, gpulab_detail::float_poison}, [&](std::uint32_t word) {
        // It may be the first or the last of a run that nothing wrote, or the buffer may end first.
        for (std::size_t first = end - std::min(end, run); first <= begin; first += size) {
          if (holds_only(word, first, std::min(first + run, bytes))) return true;
        }
        return false;
      });
}

bool Workload::is_all_poison(std::size_t buffer, std::size_t index) const {
  for (std::size_t field = 0; field < spec(buffer).fields.size(); ++field) {
    if (!is_poison(buffer, index, field)) return false;
  }
  return true;
}

}  // namespace gpulab
