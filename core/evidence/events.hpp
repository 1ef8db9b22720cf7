// All that the emulator, or the watch on a real GPU, can tell of a call. An event says what
// happened. Whether that is wrong, why, and in which words, is for core/check.
#pragma once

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

using Event = std::variant<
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
