#include "worker/process/host_calls.hpp"

#include <map>
#include <mutex>

#include "worker/process/last_words.hpp"
#include "worker/protocol.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_notes = 256, max_note_bytes = 1000;

Json params_json;
std::map<std::string, gpulab_value, std::less<>> params;
std::mutex notes_mutex;
std::map<std::string, std::string> notes;  // sorted, since threads note in any order

const gpulab_value* find_param(const char* name) {
  const auto found = params.find(std::string_view(name));
  return found == params.end() ? nullptr : &found->second;
}

void add_note(const char* key, const char* value) {
  if (!key || !value) return;
  if (std::string_view(key) == "gpulab.event") {
    send_event(value);
    return;
  }
  const std::lock_guard lock(notes_mutex);
  if (notes.size() < max_notes)
    notes[std::string(key).substr(0, max_note_bytes)] =
        std::string(value).substr(0, max_note_bytes);
}

}  // namespace

const gpulab_host* host_calls() {
  static const gpulab_host host{sizeof(gpulab_host), find_param, add_note};
  return &host;
}

gpulab_value value_from(const Json& value) {
  return {value.at(0), value.at(1),
          value.at(2).is_string() ? value[2].get_ref<const std::string&>().c_str() : nullptr};
}

void set_params(const Json& given) {
  params_json = given;
  params.clear();
  for (const auto& [name, value] : params_json.items()) params[name] = value_from(value);
}

Json take_notes() {
  const std::lock_guard lock(notes_mutex);
  return std::exchange(notes, {});
}

void send_event(const char* json) {
  Json event = Json::parse(json, nullptr, false);
  if (!event.contains("event")) return;
  if (!event.contains("frames")) event["frames"] = module_frames();
  const std::lock_guard lock(notes_mutex);
  Channel(worker_socket).send(event);
}

}  // namespace gpulab
