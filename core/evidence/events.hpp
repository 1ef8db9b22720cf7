// All that the emulator, or the watch on a real GPU, can tell of a call. An event says what
// happened. Whether that is wrong, why, and in which words, is for core/check.
#pragma once

#include <array>
#include <functional>

#include "evidence/events/activity.hpp"
#include "evidence/events/calls.hpp"
#include "evidence/events/clocks.hpp"
#include "evidence/events/directives.hpp"
#include "evidence/events/endings.hpp"
#include "evidence/events/memory.hpp"
#include "evidence/events/tally.hpp"
#include "evidence/events/threads.hpp"

namespace gpulab::evidence {

using AnyEvent = std::variant<
    Launch, Copy, Fill, VariableSet, LibraryCall, ErrorQuery, Sampling, Totals, Authorship,
    StrayAccess, Misaligned, Overrun, UnwrittenRead, UnpitchedCopy, SlicesOverlap, SharedAliased,
    TooMuchShared, Leak, Uncoalesced, BankConflict, Race, LostUpdate, RepeatedStore,
    DivergentBarrier, CollectiveFault, Unordered, NotWaited, FailedCall, RefusedLaunch, NoAddress,
    AddressOfPointer, HostsFunctionPointer, WrongDirection, BadFree, BadStream, BlasMisuse,
    GpuCodeCalled, FailedAssertion, OutOfSteps, Unsupported, DataRace, CopyStillQueued, UnsetCopy,
    StaleCopy, NotCopiedBack, OutsideSection, AbsentData, BadClause, FreedWhilePresent,
    NoSuchDevice, Deadlock, RedundantWork, TeamSizeAskedOutside, ComputeRegion, Parallelism,
    TimeTaken, EarlyClock, UnwrittenCopy, BarrierMisuse, CopyUnderWay, BadTexture, PeekBeforeAtomic,
    EndsWithoutWait, CastOutOfRange, WindowsPath, IndexOutsideArray, ReadPastCopy, Tally>;

// The place of T among a variant's types, or their number if it is none of them.
template <class T, class... Types>
constexpr std::size_t index_among(const std::variant<Types...>*) {
  constexpr std::array is_it{std::is_same_v<T, Types>..., true};
  std::size_t index = 0;
  while (!is_it[index]) ++index;
  return index;
}

// An AnyEvent that is copied, moved and destroyed in events.cpp alone. For a variant this wide,
// each of those takes seconds to compile in every file that does it.
class Event : public AnyEvent {
 public:
  template <class T, std::size_t Index = index_among<T>(static_cast<AnyEvent*>(nullptr))>
    requires(Index < std::variant_size_v<AnyEvent>)
  Event(T part) : Event(Blank{Index}) {
    std::get<Index>(*this) = std::move(part);
  }
  Event();
  Event(const Event& other);
  Event(Event&& other) noexcept;
  Event& operator=(const Event& other);
  Event& operator=(Event&& other) noexcept;
  ~Event();

 private:
  struct Blank {
    std::size_t index;
  };
  explicit Event(Blank blank);
};

// For encode() and decode().
void to_json(Json& json, const Event& event);
void from_json(const Json& json, Event& event);

using Events = std::vector<Event>;

// Where observers send what they see. It may be called from any thread.
using Witness = std::function<void(const Event&)>;

// Every offset into the module that an event holds.
Frames offsets_in(const Event& event);

template <class T>
std::vector<T> all_of_type(const Events& events) {
  std::vector<T> found;
  for (const Event& event : events) {
    if (const T* wanted = std::get_if<T>(&event)) found.push_back(*wanted);
  }
  return found;
}

template <class T>
const T* first_of_type(const Events& events) {
  for (const Event& event : events) {
    if (const T* wanted = std::get_if<T>(&event)) return wanted;
  }
  return nullptr;
}

}  // namespace gpulab::evidence
