#include "emulator/openacc/sections.hpp"

#include <span>

namespace gpulab::emulator {
namespace {

using Dimensions = std::span<const Dimension>;

std::optional<DataClause> actions_of(gpulab_clause clause, const Settings& settings) {
  const bool must_be_present = !settings.has(gpulab_if_present);
  const bool zeroes = settings.has(gpulab_zero), finalizes = settings.has(gpulab_finalize);
  switch (clause) {
    case gpulab_copy: return DataClause{.copies_in = true, .copies_out = true};
    case gpulab_copyin: return DataClause{.copies_in = true};
    case gpulab_copyout:
      return DataClause{.copies_out = true, .zeroes = zeroes, .finalizes = finalizes};
    case gpulab_create: return DataClause{.zeroes = zeroes};
    case gpulab_present: return DataClause{.must_be_present = true};
    case gpulab_no_create: return DataClause{.only_if_present = true};
    case gpulab_delete: return DataClause{.finalizes = finalizes};
    case gpulab_update_self:
      return DataClause{.copies_out = true, .must_be_present = must_be_present};
    case gpulab_update_device:
      return DataClause{.copies_in = true, .must_be_present = must_be_present};
    default: return std::nullopt;
  }
}

// An array's first element is where the array is. A pointer's is elsewhere.
bool holds_pointers(Dimensions dimensions) {
  return dimensions.size() > 1 && dimensions[1].first != dimensions[0].span().start;
}

bool has_gaps(Dimensions dimensions, bool is_update) {
  if (dimensions.size() < 2) return false;
  const bool is_whole_row = dimensions[1].span().bytes == dimensions[0].element_bytes;
  return holds_pointers(dimensions) || (is_update && !is_whole_row) ||
         has_gaps(dimensions.subspan(1), is_update);
}

// `first` takes the place of the outermost dimension's own.
void add_stretches(DataClause clause, Dimensions dimensions, Address first, bool is_update,
                   DataClauses& clauses) {
  Dimension outer = dimensions[0];
  outer.first = first;
  clause.host = outer.span();
  clause.section.lower = outer.lower;
  clause.section.length = outer.length;
  clause.section.element_bytes = outer.element_bytes;
  if (!has_gaps(dimensions, is_update)) return clauses.push_back(clause);
  const bool is_of_pointers = holds_pointers(dimensions);
  if (is_of_pointers && !is_update) {
    DataClause& pointers = clauses.emplace_back(clause);
    pointers.copies_in = !clause.must_be_present;
    pointers.copies_out = false;
  }
  for (std::int64_t r = 0; r < outer.length; ++r) {
    const Address row = clause.host.start + static_cast<Address>(r) * outer.element_bytes;
    DataClause inner = clause;
    inner.section.name += '[' + std::to_string(outer.lower + r) + ']';
    inner.array = {};
    inner.pointer = is_of_pointers ? row : 0;
    add_stretches(inner, dimensions.subspan(1), is_of_pointers ? pointer_at(row) : row, is_update,
                  clauses);
  }
}

}  // namespace

DataClauses clauses_for(const Scope& scope, const Item& item) {
  std::optional<DataClause> clause = actions_of(item.clause, scope.settings);
  if (!clause) return {};
  clause->section = {.name = item.name, .directive = {scope.site}};
  if (item.dimensions == 0) {
    // nvc takes present(p) to mean what p points to.
    if (item.clause == gpulab_present && item.type == gpulab_pointer &&
        device_with({pointer_at(item.variable.start), 1}))
      return {};
    clause->host = clause->array = item.variable;
    clause->is_scalar = item.is_scalar;
    return {*clause};
  }
  const Dimensions dimensions =
      Dimensions(scope.dimensions).subspan(item.first_dimension, item.dimensions);
  if (dimensions[0].first == item.variable.start) {
    clause->array = item.variable;
  } else {
    clause->pointer = item.variable.start;
  }
  DataClauses clauses;
  add_stretches(*clause, dimensions, dimensions[0].first, scope.construct == gpulab_update,
                clauses);
  return clauses;
}

}  // namespace gpulab::emulator
