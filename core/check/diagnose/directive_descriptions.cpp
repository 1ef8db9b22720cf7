#include "check/diagnose/directive_descriptions.hpp"

namespace gpulab {

Text datum_text(const evidence::Datum& datum, const Scene& scene) {
  if (datum.name.empty()) {
    const Place place = scene.line_of(datum.allocated);
    return place ? phrase::memory_from(place) : phrase::some_memory();
  }
  if (datum.index) return phrase::verbatim(fmt::format("{}[{}]", datum.name, *datum.index));
  return (datum.is_whole ? phrase::verbatim : phrase::some_element_of)(datum.name);
}

Text section_text(const evidence::Section& section) {
  if (section.name.empty()) return phrase::bytes(section.length);
  return phrase::verbatim(section.element_bytes == 0 ? section.name
                                                     : fmt::format("{}[{}:{}]", section.name,
                                                                   section.lower, section.length));
}

Text agent_text(const evidence::Agent& agent, const Scene& scene) {
  using enum evidence::Agent::Sort;
  const Place place = scene.line_of(agent.directive);
  switch (agent.sort) {
    case host: return phrase::the_host();
    case thread: return phrase::host_thread(agent.number);
    case team: return phrase::team_number(agent.number);
    case task: return phrase::task_from(place);
    default: break;
  }
  Text operation = (agent.sort == region ? phrase::region_at : phrase::copy_at)(place);
  if (!agent.queue) return operation;
  return *agent.queue < 0 ? phrase::in_default_queue(operation)
                          : phrase::in_queue(operation, *agent.queue);
}

Text act_text(const evidence::Act& act, const Text& who, const Text& what, const Scene& scene) {
  const Phrase& if_not_read = act.is_atomic ? phrase::updates : phrase::writes;
  return (act.writes ? if_not_read : phrase::reads)(scene.line_of(act.frames), who, what);
}

}  // namespace gpulab
