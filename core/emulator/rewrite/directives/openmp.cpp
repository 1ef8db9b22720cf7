#include "emulator/rewrite/directives/openmp.hpp"

#include "base/text.hpp"

namespace gpulab {
namespace {

NameSet roots_in(const Directive& directive, Names clauses) {
  NameSet names;
  for (const Clause& clause : directive.clauses) {
    if (std::ranges::count(clauses, clause.name) == 0) continue;
    for (const ListItem& item : clause.items()) names.insert(item.root);
    if (clause.name != "linear") continue;
    for (const std::string& list : clause.modifiers) {  // linear(i, j: 2)
      for (const std::string& name : split(list, ", ()")) names.insert(name);
    }
  }
  return names;
}

class OpenMpAnnotator {
 public:
  OpenMpAnnotator(DirectiveSource& source, std::size_t at, const Directive& directive)
      : source_(source),
        tokens_(source.tokens),
        at_(at),
        end_(end_of_statement(tokens_, at)),
        directive_(directive) {
    const std::optional<int> depth = directive.has_loop() ? directive.loop_depth() : std::nullopt;
    if (depth) nest_ = loop_nest_at(tokens_, at + 1, *depth);
  }

  void annotate() {
    const bool starts_region =
        directive_.starts_with("parallel") || directive_.starts_with("target");
    const bool is_simd = directive_.starts_with("simd");
    // Nothing may stand between a loop's header and its scan, or its waits for other iterations.
    const Clause* ordered = directive_.find("ordered");
    if ((ordered && !ordered->arguments.empty()) ||
        mentions(std::string(tokens_[at_].text), "inscan"))
      return;
    if (directive_.starts_with("task")) open_task();
    if (starts_region) open(gpulab_omp_region);
    if (is_simd && nest_) open(gpulab_omp_simd);
    if (nest_ && (directive_.starts_with("for") || directive_.starts_with("loop") ||
                  directive_.starts_with("distribute")))
      open(gpulab_omp_region);  // whose end is the end of the thread's share

    if (is_simd && nest_) {
      source_.edits.append(nest_->last_header_end, " if (!gpulab_iteration()) {} else ");
    } else if (nest_ && !directive_.has("taskloop")) {
      mark_iterations();
    } else if (directive_.has_statement() && !directive_.has_loop()) {
      mark_private_copies();
    }
  }

 private:
  // To name a variable outside the construct that makes it private could break a `default(none)`.
  OuterVariables shared_variables() const {
    OuterVariables outer = outer_variables(tokens_, at_ + 1, end_);
    for (std::size_t t = at_; t < end_; ++t) {
      if (!tokens_[t].is_directive()) continue;
      const Directive inner(tokens_[t]);
      NameSet own = roots_in(inner, {"private", "linear"});
      if (t == at_ || inner.has("simd")) own.merge(roots_in(inner, {"lastprivate", "reduction"}));
      if (inner.has("simd")) own.merge(roots_in(inner, {"firstprivate"}));
      const auto nest = inner.has_loop()
                            ? loop_nest_at(tokens_, t + 1, inner.loop_depth().value_or(1))
                            : std::nullopt;
      if (nest) own.insert(nest->counters.begin(), nest->counters.end());
      for (const std::string& name : own) {
        outer.assigned.erase(name);
        outer.used.erase(name);
      }
    }
    return outer;
  }

  // A task or a target region may have a copy of its own of these, though no clause says so.
  NameSet results() const {
    const NameSet declared = roots_in(directive_, {"shared", "firstprivate"});
    NameSet names = shared_variables().assigned;
    std::erase_if(names, [&](const std::string& name) {
      return declared.contains(name) || !is_only_assigned(tokens_, at_ + 1, end_, name);
    });
    return names;
  }

  // Only the compiler knows whether they are shared. Their addresses in the task show it.
  void open_task() {
    const NameSet names = directive_.has("default") ? NameSet() : results();
    if (names.empty()) return;
    Calls before(source_.language), inside(source_.language);
    before.add("{");
    before.enter(gpulab_omp_region, at_);
    before.variables(gpulab_only_assigned, names);
    before.give_flags(gpulab_is_task);
    before.start();
    inside.add("{");
    for (const std::string& name : names) inside.add(fmt::format("gpulab_task_sees(&{});", name));
    const std::string marker = line_marker_for(tokens_[at_]);
    source_.edits.replace(
        at_, before.text() + marker + std::string(tokens_[at_].text) + marker + inside.text());
    source_.close_after(at_, 2);
  }

  void open(gpulab_construct construct) {
    Calls calls(source_.language);
    calls.add("{");
    calls.enter(construct, at_);
    if (construct == gpulab_omp_simd || directive_.has_any({"parallel", "target"})) {
      const OuterVariables outer = shared_variables();
      calls.variables(gpulab_assigned, outer.assigned);
      calls.variables(gpulab_used, outer.used);
    }
    if (directive_.starts_with("target") && !directive_.has("data"))
      calls.variables(gpulab_only_assigned, results());
    name_mapped_data(calls);
    if (const Clause* safelen = directive_.find("safelen"); safelen && construct == gpulab_omp_simd)
      calls.give(gpulab_safelen, join(safelen->arguments));
    calls.give_flags(directive_.has("if") ? gpulab_has_if : 0);
    calls.start();
    source_.edits.replace(
        at_, calls.text() + line_marker_for(tokens_[at_]) + std::string(tokens_[at_].text) +
                 (directive_.has_statement() ? "" : line_marker_for(tokens_[at_]) + "}"));
    if (directive_.has_statement()) source_.close_after(at_, 1);
  }

  void name_mapped_data(Calls& calls) const {
    for (const Clause& clause : directive_.clauses) {
      if (clause.name != "map" && clause.name != "to" && clause.name != "from") continue;
      for (const ListItem& item : clause.items()) calls.item(gpulab_mapped, item);
    }
  }

  // They are the thread's own by then. A loop's counter is set by the loop.
  void add_private_copies(Calls& calls) const {
    NameSet unset = roots_in(directive_, {"private"});
    for (const std::string& name : nest_ ? nest_->counters : NameSet()) unset.erase(name);
    const auto is_mentioned = [&](const std::string& name) {
      for (std::size_t t = at_ + 1; t < end_; ++t) {
        if (tokens_[t] == name) return true;
      }
      return false;
    };
    std::erase_if(unset, [&](const std::string& name) { return !is_mentioned(name); });
    calls.variables(gpulab_private, unset);
  }

  int loop_flags() const {
    const Clause* schedule = directive_.find("schedule");
    const bool is_fixed = directive_.has_any({"ordered", "safelen", "linear"}) ||
                          (schedule && !directive_.has("simd") &&
                           (schedule->arguments.size() > 1 || has(schedule->arguments, "static")));
    return (is_fixed ? gpulab_fixed_schedule : 0) | (directive_.has("nowait") ? gpulab_nowait : 0);
  }

  // The call stands on the directive's line, so that findings can cite that.
  void mark_iterations() {
    Calls calls(source_.language);
    calls.add(fmt::format("{{ if (gpulab_omp_iteration({})) {{", at_));
    calls.give_flags(loop_flags());
    calls.give(gpulab_collapse, std::to_string(directive_.loop_depth().value_or(1)));
    if (!directive_.has("simd")) add_private_copies(calls);
    calls.start();
    const std::size_t header_end = nest_->last_header_end;
    source_.edits.append(header_end, line_marker_for(tokens_[at_]) + calls.text() + "}" +
                                         line_marker_for(tokens_[header_end]));
    source_.close_after(header_end + 1, 1);
  }

  // Directives that must be nested with nothing between are left as they are.
  void mark_private_copies() {
    if (!directive_.has("private") || directive_.has_any({"sections", "target", "teams"})) return;
    Calls calls(source_.language);
    calls.add("{");
    calls.enter(gpulab_omp_region, at_);
    add_private_copies(calls);
    calls.start();
    source_.edits.append(at_, line_marker_for(tokens_[at_]) + calls.text());
    source_.close_after(at_, 1);
  }

  DirectiveSource& source_;
  const Tokens& tokens_;
  const std::size_t at_, end_;
  const Directive& directive_;
  std::optional<LoopNest> nest_;
};

}  // namespace

void annotate_openmp(DirectiveSource& source, std::size_t at, const Directive& directive) {
  OpenMpAnnotator(source, at, directive).annotate();
}

}  // namespace gpulab
