// What data clauses do: OpenACC's, and OpenMP's `map`. The clauses of one directive are carried out
// together, since two of them may name the same data.
#pragma once

#include "emulator/offload/devices.hpp"
#include "emulator/offload/queues.hpp"

namespace gpulab::emulator {

struct DataClause {
  Span host = {};
  evidence::Section section = {};
  Span array = {};      // if the section is of an array, and not of a pointer's target
  Address pointer = 0;  // the address of that pointer
  bool is_scalar = false;

  bool copies_in = false, copies_out = false;
  bool copies_always = false;  // even if the data is present, or stays so
  bool must_be_present = false, only_if_present = false;
  bool zeroes = false, finalizes = false;
};

using DataClauses = std::vector<DataClause>;

enum class Lifetime : bool { dynamic, structured };

// Each must be called in an Operation, and ends the process where a real runtime would. The first
// drops the clauses that it has found nothing to do for.
void enter_data(DataClauses& clauses, Lifetime lifetime, const Placement& placement);
void exit_data(const DataClauses& clauses, Lifetime lifetime, const Placement& placement);
void update_data(const DataClauses& clauses, const Placement& placement);
// Either may be on a device.
void copy_bytes(Address to, Address from, std::size_t bytes, const char* call, Site site);

// Null only if the clause allows that.
Mapping* present_mapping(const DataClause& clause, int device);
// Gives the device's copy of a pointer its value, if that pointer is present.
void attach(Address pointer, int device);
void map_borrowed(const DataClause& clause, Address copy, int device);
void remove_mapping(Mapping& mapping, Site site);
// Before the module frees a block of the heap.
void note_host_frees(Span block, Site site);
// For host memory that goes away between calls.
void forget_mappings_in(Span host);

}  // namespace gpulab::emulator
