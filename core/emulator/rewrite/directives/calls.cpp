#include "emulator/rewrite/directives/calls.hpp"

#include "base/text.hpp"

namespace gpulab {

namespace {

std::string address_of(const std::string& variable) { return "&(" + variable + ')'; }

// A plain `sizeof` of an array parameter would draw a warning that is not the author's.
std::string size_of(const std::string& variable) { return "sizeof(__typeof__(" + variable + "))"; }

std::string string_literal(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

void Calls::enter(gpulab_construct construct, std::size_t number) {
  add(
      fmt::format("int gpulab_guard_{} __attribute__((cleanup(gpulab_leave))) = "
                  "gpulab_enter({}, __builtin_frame_address(0));",
                  number, static_cast<int>(construct)));
}

void Calls::give(gpulab_setting setting, const std::string& value) {
  add(fmt::format("gpulab_give({}, (long)({}));", static_cast<int>(setting), value));
}

void Calls::give_flags(int flags) {
  if (flags != 0) give(gpulab_flags, std::to_string(flags));
}

// A private object that has a constructor is not unset. The nearest clause is firstprivate.
std::string Calls::item_call(gpulab_clause clause, const std::string& variable,
                             const std::string& place) const {
  std::string number = std::to_string(clause);
  if (clause == gpulab_private && language_ == Language::cpp)
    number = fmt::format("__has_trivial_constructor(__typeof__({})) ? {} : {}", variable, number,
                         static_cast<int>(gpulab_firstprivate));
  return fmt::format("gpulab_item({0}, {1}, {2}, {3}, {4});", number, string_literal(variable),
                     place, size_of(variable), type_of(variable));
}

void Calls::item(gpulab_clause clause, const ListItem& item) {
  const bool is_this = item.base == "this";  // which has no address
  const std::string variable = is_this ? "*this" : item.base;
  add(item_call(clause, variable, address_of(variable)));
  std::string array = '(' + item.base + ')';
  for (const auto& [given_lower, length] : is_this ? std::vector<Bounds>() : item.bounds) {
    const std::string lower = given_lower.empty() ? "0" : given_lower;
    add(fmt::format("gpulab_dimension({0}, {1}, {2:d}, sizeof({3}[0]), &{3}[0]);", lower,
                    length.empty() ? "0" : length, !length.empty(), array));
    array += '[' + lower + ']';
  }
}

std::string Calls::place_of(const std::string& name) const {
  if (language_ == Language::cpp)
    return fmt::format("::gpulab_place<sizeof(::gpulab_if_pointer_or_array({0})) == 1>::of({0})",
                       name);
  const std::string is_pointer = fmt::format("__builtin_classify_type({}) == gpulab_pointer", name);
  return fmt::format("__builtin_choose_expr({0}, {1}, &__builtin_choose_expr({0}, *(char*)0, {1}))",
                     is_pointer, name);
}

// __builtin_classify_type takes an array for a pointer.
std::string Calls::type_of(const std::string& variable) const {
  const std::string is_array =
      language_ == Language::cpp
          ? fmt::format(
                "(!::gpulab_constant<__builtin_constant_p({1})>::value || "
                "sizeof(::gpulab_if_array({0})) == 1)",
                variable, size_of(variable))
          : fmt::format("!__builtin_types_compatible_p(__typeof__({0}), __typeof__((void)0, {0}))",
                        variable);
  return fmt::format("{} ? (int)gpulab_array : __builtin_classify_type({})", is_array, variable);
}

void Calls::variables(gpulab_clause clause, const NameSet& names) {
  for (const std::string& name : names)
    add(item_call(clause, name, clause == gpulab_used ? place_of(name) : address_of(name)));
}

}  // namespace gpulab
