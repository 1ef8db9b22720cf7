#include "emulator/rewrite/directives/openacc.hpp"

#include "base/text.hpp"

namespace gpulab {
namespace {

template <class T>
using Table = std::map<std::string_view, T>;

const Table<gpulab_construct>& constructs() {
  static const Table<gpulab_construct> table = {
      {"parallel", gpulab_parallel}, {"kernels", gpulab_kernels}, {"serial", gpulab_serial},
      {"loop", gpulab_loop},         {"data", gpulab_data},       {"declare", gpulab_declare},
      {"enter", gpulab_enter_data},  {"exit", gpulab_exit_data},  {"update", gpulab_update},
      {"wait", gpulab_wait},         {"set", gpulab_set}};
  return table;
}

std::optional<gpulab_clause> data_clause_named(std::string_view name, bool in_update) {
  static const Table<gpulab_clause> table = {
      {"copy", gpulab_copy},           {"copyin", gpulab_copyin},
      {"copyout", gpulab_copyout},     {"create", gpulab_create},
      {"present", gpulab_present},     {"no_create", gpulab_no_create},
      {"delete", gpulab_delete},       {"attach", gpulab_attach},
      {"deviceptr", gpulab_deviceptr}, {"device_resident", gpulab_create},
      {"host", gpulab_update_self},    {"device", gpulab_update_device}};
  if (name == "self" && in_update) return gpulab_update_self;
  // Since OpenACC 2.5 these older names mean the same as the plain ones.
  if (name.starts_with("present_or_")) name.remove_prefix(std::size("present_or_") - 1);
  if (name.starts_with("pc")) name.remove_prefix(1);
  return table.contains(name) ? std::optional(table.at(name)) : std::nullopt;
}

gpulab_operator operator_of(const Clause& reduction) {
  static const Table<gpulab_operator> table = {
      {"+", gpulab_sum},   {"-", gpulab_sum},     {"*", gpulab_product}, {"max", gpulab_max},
      {"min", gpulab_min}, {"&", gpulab_bit_and}, {"|", gpulab_bit_or},  {"^", gpulab_bit_xor},
      {"&&", gpulab_and},  {"||", gpulab_or}};
  const auto found = table.find(join(reduction.modifiers));
  return found == table.end() ? gpulab_other_operator : found->second;
}

void add_items(const Directive& directive, std::string_view name, gpulab_clause as, Calls& calls,
               NameSet& named) {
  for (const Clause& clause : directive.clauses) {
    for (const ListItem& item : clause.name == name ? clause.items() : std::vector<ListItem>()) {
      calls.item(as, item);
      if (as == gpulab_reduction)
        calls.give(gpulab_reduces_with, std::to_string(operator_of(clause)));
      named.insert(item.base);
    }
  }
}

void add_outer_variables(OuterVariables outer, const NameSet& named, Calls& calls) {
  for (const std::string& name : named) {
    outer.assigned.erase(name);
    outer.used.erase(name);
  }
  calls.variables(gpulab_assigned, outer.assigned);
  calls.variables(gpulab_used, outer.used);
}

void add_wait(const Clause& wait, Calls& calls) {
  const bool names_device = wait.has_modifier("devnum") && wait.modifiers.size() > 1;
  if (names_device) calls.give(gpulab_wait_on_device, wait.modifiers[1]);
  if (wait.arguments.empty()) calls.give(gpulab_wait_for_all, "1");
  for (const std::string& queue : wait.arguments) calls.give(gpulab_wait_for, queue);
}

constexpr int all_levels = gpulab_gang | gpulab_worker | gpulab_vector;

int levels_named_in(const Directive& directive) {
  return (directive.has("gang") ? gpulab_gang : 0) | (directive.has("worker") ? gpulab_worker : 0) |
         (directive.has("vector") ? gpulab_vector : 0);
}

bool may_go_to_gangs(const Directive& loop) {
  return loop.has("loop") && !loop.has_any({"seq", "auto"}) &&
         (loop.has("gang") || levels_named_in(loop) == 0);
}

}  // namespace

void OpenaccRewriter::add_clauses(std::size_t at, const Directive& directive, Calls& calls) {
  static const Table<gpulab_setting> settings = {{"num_gangs", gpulab_num_gangs},
                                                 {"num_workers", gpulab_num_workers},
                                                 {"vector_length", gpulab_vector_length},
                                                 {"device_num", gpulab_device_num},
                                                 {"default_async", gpulab_default_async}};
  constexpr int default_queue = -1;
  for (const Clause& clause : directive.clauses) {
    const std::string value = join(clause.arguments, ") * (");  // num_gangs may have three sides
    if (const auto as = data_clause_named(clause.name, directive.starts_with("update"))) {
      for (const ListItem& item : clause.items()) calls.item(*as, item);
      if (clause.has_modifier("zero")) calls.give_flags(gpulab_zero);
    } else if (settings.contains(clause.name)) {
      calls.give(settings.at(clause.name), '(' + value + ')');
    } else if (clause.name == "if") {
      calls.give(gpulab_if, "!!(" + join(clause.arguments) + ')');
    } else if (clause.name == "self") {
      calls.give(gpulab_if, value.empty() ? "0" : "!(" + value + ')');
    } else if (clause.name == "async") {
      calls.give(gpulab_async, value.empty() ? std::to_string(default_queue) : value);
    } else if (clause.name == "wait") {
      add_wait(clause, calls);
    } else if (clause.name == "device_type") {
      calls.give(gpulab_on_host, value == "host" ? "1" : "0");
    } else if (clause.name == "link") {
      source_.lacks(at, "OpenACC's link clause");
    }
  }
  const Clause* by_default = directive.find("default");
  calls.give_flags(
      (directive.has("finalize") ? gpulab_finalize : 0) |
      (directive.has("if_present") ? gpulab_if_present : 0) |
      (by_default && has(by_default->arguments, "present") ? gpulab_default_present : 0));
}

// In a combined construct, `private` is the loop's, and `reduction` belongs to both.
void OpenaccRewriter::add_region(std::size_t at, const Directive& directive,
                                 gpulab_construct compute, Calls& calls) {
  const std::size_t end = end_of_statement(tokens_, at);
  NameSet named;
  add_items(directive, "firstprivate", gpulab_firstprivate, calls, named);
  add_items(directive, "reduction", gpulab_reduction, calls, named);
  if (!directive.has("loop")) add_items(directive, "private", gpulab_private, calls, named);
  OuterVariables outer = outer_variables(tokens_, at + 1, end);
  bool has_gang_loop = false;
  for (std::size_t t = at, loop_end = 0; t < end; ++t) {
    if (!tokens_[t].is_directive()) continue;
    const Directive inner(tokens_[t]);
    has_gang_loop |= may_go_to_gangs(inner);
    if (!inner.has("loop") || inner.has("seq") || t < loop_end) continue;
    loop_end = end_of_statement(tokens_, t);
    // What an outermost loop reduces is the host's variable, unless the region has its own.
    for (const Clause& clause : inner.clauses) {
      for (const ListItem& item : clause.items()) {
        const bool is_outer = outer.assigned.contains(item.base) || outer.used.contains(item.base);
        if (!is_outer || named.contains(item.base)) continue;
        const bool is_reduced =
            clause.name == "reduction" && (may_go_to_gangs(inner) || inner.has("auto"));
        if (is_reduced) calls.item(gpulab_reduction, item);
        if (is_reduced || (clause.name == "private" && t == at)) named.insert(item.base);
      }
    }
  }
  add_outer_variables(outer, named, calls);
  calls.give_flags(has_gang_loop ? gpulab_gang : 0);
  calls.start();
  calls.add("while (gpulab_next_gang())");
  enclosing_.push_back({.end = end, .compute = compute});
}

// A loop that names no level gets the outermost that is left, as compilers do it. With none left it
// is sequential, unless its author has said that it is independent.
int OpenaccRewriter::flags_of_loop(const Directive& directive) const {
  const bool is_orphan = enclosing_.empty();
  const Enclosing around = is_orphan ? Enclosing() : enclosing_.back();
  if (directive.has("seq") || around.compute == gpulab_serial) return 0;
  int levels = levels_named_in(directive);
  if (directive.has("auto") || (around.compute == gpulab_kernels && !directive.has("independent")))
    return gpulab_auto;
  if (levels == 0 && !is_orphan && around.levels == 0) levels = all_levels;
  const bool has_level_left = !is_orphan && (around.levels & gpulab_vector) == 0;
  if (levels == 0 && !has_level_left && !directive.has("independent")) return 0;
  const Clause* gang = directive.find("gang");
  return (levels == 0 ? gpulab_vector : levels) | gpulab_independent |
         (gang && gang->has_modifier("static") ? gpulab_fixed_schedule : 0);
}

bool OpenaccRewriter::add_loop(std::size_t at, const Directive& directive, Calls& calls) {
  const std::optional<int> depth = directive.loop_depth();
  const auto nest = depth ? loop_nest_at(tokens_, at + 1, *depth) : std::nullopt;
  if (!nest) {
    source_.lacks(at,
                  "a collapse clause that is no plain number, or whose loops have code between");
    return false;
  }
  const std::size_t end = end_of_statement(tokens_, at);
  const int flags = flags_of_loop(directive);
  if (!enclosing_.empty()) {
    const int taken = (flags & gpulab_independent) != 0 ? gpulab_gang : 0;
    enclosing_.push_back(
        {.end = end,
         .compute = enclosing_.back().compute,
         .levels = enclosing_.back().levels | taken | (taken ? levels_named_in(directive) : 0)});
  }
  if (flags == 0 && !directive.has("private")) return false;

  calls.add("{");
  calls.enter(gpulab_loop, at);
  calls.give_flags(flags);
  if (*depth > 1) calls.give(gpulab_collapse, std::to_string(*depth));
  NameSet named = nest->counters;
  calls.variables(gpulab_counter, named);
  for (const Clause& clause : directive.clauses) {
    if (clause.name != "private") continue;
    for (const ListItem& item : clause.items()) {
      if (named.insert(item.base).second) calls.item(gpulab_private, item);
    }
  }
  add_items(directive, "reduction", gpulab_reduction, calls, named);
  if ((flags & gpulab_independent) != 0)
    add_outer_variables(outer_variables(tokens_, at + 1, end), named, calls);
  calls.start();
  source_.edits.append(nest->last_header_end, " if (!gpulab_iteration()) {} else ");
  return true;
}

// Each name is declared again, with the device's address.
void OpenaccRewriter::add_host_data(std::size_t at, const Directive& directive, Calls& calls) {
  const Clause* condition = directive.find("if");
  Calls inner(source_.language);
  calls.add("{");
  for (const Clause& clause : directive.clauses) {
    if (clause.name != "use_device") continue;
    for (const ListItem& item : clause.items()) {
      if (item.base != item.root) source_.lacks(at, "use_device of a member");
      calls.add(fmt::format(
          "__typeof__(&{0}[0]) gpulab_on_device_{0} = !({1}) ? &{0}[0] : "
          "(__typeof__(&{0}[0]))gpulab_device_address(\"{0}\", {0}, {2:d});",
          item.root, condition ? join(condition->arguments) : "1", directive.has("if_present")));
      inner.add(
          fmt::format("__typeof__(gpulab_on_device_{0}) {0} = gpulab_on_device_{0};", item.root));
    }
  }
  calls.add("{ " + inner.text());
  source_.close_after(at, 2);
}

void OpenaccRewriter::rewrite(std::size_t at, const Directive& directive, bool is_in_function) {
  while (!enclosing_.empty() && enclosing_.back().end <= at) enclosing_.pop_back();
  if (directive.starts_with("atomic")) {
    source_.edits.replace(at,
                          replace_all(std::string(tokens_[at].text), "#pragma acc", "#pragma omp"));
    return;
  }
  if (directive.has("bind")) source_.lacks(at, "OpenACC's bind clause");
  Calls calls(source_.language);
  const std::string first = directive.clauses.empty() ? "" : directive.clauses[0].name;
  const auto found = constructs().find(first);
  if (first == "host_data") {
    add_host_data(at, directive, calls);
  } else if (found == constructs().end()) {
    // routine, cache, init and shutdown change nothing here.
  } else if (found->second == gpulab_loop) {
    if (add_loop(at, directive, calls)) source_.close_after(at, 1);
  } else if (found->second == gpulab_declare && is_in_function) {
    calls.enter(gpulab_data, at);  // it lasts as long as the function
    add_clauses(at, directive, calls);
    calls.start();
  } else {
    if (!is_in_function)
      calls.add(
          fmt::format("__attribute__((constructor)) static void gpulab_declare_{}(void)", at));
    calls.add("{");
    calls.enter(found->second, at);
    add_clauses(at, directive, calls);
    found->second <= gpulab_serial ? add_region(at, directive, found->second, calls)
                                   : calls.start();
    const bool opens_loop = directive.has("loop") && add_loop(at, directive, calls);
    directive.has_statement() ? source_.close_after(at, opens_loop ? 2 : 1) : calls.add("}");
  }
  source_.edits.replace(at, calls.text());
}

}  // namespace gpulab
