// From an item of a clause, such as a[0:n][0:m], to the stretches of memory that it stands for.
#pragma once

#include "emulator/offload/data_clauses.hpp"

namespace gpulab::emulator {

// None if it is no data clause's. Rows that are reached through pointers are a stretch each.
DataClauses clauses_for(const Scope& scope, const Item& item);

}  // namespace gpulab::emulator
