#include "emulator/offload/losses.hpp"

#include <cstring>

#include "emulator/host/host.hpp"
#include "emulator/host/names.hpp"

namespace gpulab::emulator {
namespace {

using LossSort = evidence::NotCopiedBack::Sort;

constexpr std::size_t most_losses_kept = 16;

struct Loss {
  Span memory = {};
  Moment since = 0;
  std::string first_bytes = {};  // a library may write there, and no hook would tell
  evidence::NotCopiedBack event = {};
};

std::deque<Loss>& losses() {
  static auto& kept = *new std::deque<Loss>;
  return kept;
}

std::string first_bytes_of(Span memory) {
  return {reinterpret_cast<const char*>(bytes_at(memory.start)),
          std::min<std::size_t>(memory.bytes, 16)};
}

void keep(Span memory, const evidence::NotCopiedBack& event) {
  forget_losses_in(memory);
  if (losses().size() == most_losses_kept) losses().pop_front();
  losses().push_back({.memory = memory,
                      .since = host().timeline.advance(),
                      .first_bytes = first_bytes_of(memory),
                      .event = event});
  forget_routes();
}

bool is_in_an_output(Span memory) {
  return std::ranges::any_of(host().outputs, [&](Span output) { return output.covers(memory); });
}

// The first run of elements that a region wrote last, and that the host has other values for.
std::optional<Loss> first_loss_in(const Mapping& mapping, LossSort sort) {
  std::optional<Loss> loss;
  const Span valid = mapping.array.bytes > 0 ? mapping.array : mapping.host;
  const auto visit = [&](const Footprints& cell, Span on_device) {
    const Span on_host{mapping.host.start + (on_device.start - mapping.copy), on_device.bytes};
    const Footprint write = cell.first_use.writes ? cell.first_use : cell.write;
    if ((loss && loss->memory.end() != on_host.start) || write.moment == 0 ||
        !valid.covers(on_host))
      return;
    const bool is_lost =
        !write.is_copy &&
        std::memcmp(bytes_at(on_host.start), bytes_at(on_device.start), on_host.bytes) != 0 &&
        host().shadow->last_write_at(on_host.start).moment < write.moment;
    if (!is_lost) return;
    if (loss) {
      loss->memory.bytes += on_host.bytes;
    } else if (host().timeline.has_no_gap_since(write.moment)) {
      loss = {.memory = on_host,
              .event = {.sort = sort,
                        .datum = datum_at(on_host),
                        .mapped = mapping.section,
                        .write = {write.site},
                        .entered_again = frames_at(mapping.entered_again),
                        .copy_skipped = frames_at(mapping.copy_out_skipped),
                        .last_update = mapping.last_update}};
    }
  };
  if (mapping.device_has_written)
    host().shadow->each_existing(mapping.on_device(mapping.host), visit);
  return loss;
}

}  // namespace

void note_losses(const Mapping& mapping, Site removed) {
  std::optional<Loss> loss = first_loss_in(mapping, LossSort::removed);
  if (!loss) return;
  loss->event.removed = {removed};
  keep(loss->memory, loss->event);
}

void note_lost_scalar(const Item& item, Site region, LossSort sort) {
  keep(item.memory,
       {.sort = sort, .datum = {.name = item.name, .is_whole = true}, .removed = {region}});
}

// Only the first run of them is watched. Those in an output are found when that is judged.
void note_unset_values(const Mapping& mapping, Span part, Site directive) {
  constexpr std::size_t word = 4;
  if (!is_checking(this_thread()) || is_in_an_output(part)) return;
  const auto end_of_run = [&](Address at, bool of_unset) {
    while (at + word <= part.end() && holds_poison(at, word) == of_unset) at += word;
    return at;
  };
  const Address start = end_of_run(part.start, false);
  const Span unset = Span::between(start, end_of_run(start, true));
  if (unset.bytes == 0) return;
  keep(unset, {.sort = LossSort::never_set,
               .datum = mapping.datum_at(start),
               .mapped = mapping.section,
               .removed = {directive}});
}

void check_outputs_came_back() {
  for (const Loss& loss : std::exchange(losses(), {})) {
    if (is_in_an_output(loss.memory) && loss.first_bytes == first_bytes_of(loss.memory))
      runtime().witness(loss.event);
  }
  for (int device = 0; device < device_count(); ++device) {
    for (const auto& [start, mapping] : offload_device(device).mappings) {
      if (!is_in_an_output({start, 1})) continue;
      if (const auto loss = first_loss_in(mapping, LossSort::still_present))
        runtime().witness(loss->event);
    }
  }
}

bool has_lost_value(Span memory, Span& around) {
  for (const Loss& loss : losses()) around.narrow(memory.start, loss.memory);
  return std::ranges::any_of(losses(),
                             [&](const Loss& loss) { return loss.memory.overlaps(memory); });
}

void use_lost_value(const Use& use) {
  for (Loss& loss : losses()) {
    const bool is_read_as_it_was = !use.writes && loss.memory.overlaps(use.memory) &&
                                   host().timeline.has_no_gap_since(loss.since) &&
                                   loss.first_bytes == first_bytes_of(loss.memory);
    // A struct's padding is unset too, and may be copied with the rest.
    const bool is_mere_copy =
        use.is_copy || !loss.memory.covers(use.memory) || use.memory.bytes > sizeof(double);
    if (!is_read_as_it_was || (loss.event.sort == LossSort::never_set && is_mere_copy)) continue;
    loss.event.host_read = frames();
    runtime().witness(loss.event);
  }
  forget_losses_in(use.memory);
}

void forget_losses_in(Span memory) {
  std::erase_if(losses(),
                [&](const Loss& loss) { return memory.bytes > 0 && loss.memory.overlaps(memory); });
}

}  // namespace gpulab::emulator
