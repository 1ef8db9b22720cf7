#include "evidence/events.hpp"

#include "base/text.hpp"

namespace gpulab::evidence {
namespace {

template <class T>
void gather_offsets(const T& value, Frames& offsets) {
  if constexpr (std::is_same_v<T, Frames>) {
    append(offsets, value);
  } else if constexpr (HasFields<T>) {
    std::apply([&](const auto&... field) { (gather_offsets(field, offsets), ...); },
               value.fields());
  } else if constexpr (is_a<T, std::optional>) {
    if (value) gather_offsets(*value, offsets);
  }
}

}  // namespace

Event::Event() = default;
Event::Event(const Event&) = default;
Event::Event(Event&&) noexcept = default;
Event& Event::operator=(const Event&) = default;
Event& Event::operator=(Event&&) noexcept = default;
Event::~Event() = default;

Event::Event(Blank blank) { emplace_at<AnyEvent>(*this, blank.index); }

void to_json(Json& json, const Event& event) { json = encode<AnyEvent>(event); }
void from_json(const Json& json, Event& event) { decode<AnyEvent>(json, event); }

Frames offsets_in(const Event& event) {
  Frames offsets;
  std::visit([&](const auto& held) { gather_offsets(held, offsets); }, event);
  return offsets;
}

}  // namespace gpulab::evidence
