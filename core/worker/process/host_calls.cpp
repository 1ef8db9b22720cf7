#include "worker/process/host_calls.hpp"

#include <mutex>

namespace gpulab {
namespace {

constexpr std::size_t max_notes = 256, max_note_bytes = 1000;

std::vector<protocol::Value> given_params;  // they own the texts
std::map<std::string, gpulab_value, std::less<>> params;
std::mutex notes_mutex;
std::map<std::string, std::string> notes;  // sorted, since threads note in any order

const gpulab_value* find_param(const char* name) {
  const auto found = params.find(std::string_view(name));
  return found == params.end() ? nullptr : &found->second;
}

void add_note(const char* key, const char* value) {
  if (!key || !value) return;
  const std::lock_guard lock(notes_mutex);
  if (notes.size() < max_notes)
    notes[std::string(key).substr(0, max_note_bytes)] =
        std::string(value).substr(0, max_note_bytes);
}

}  // namespace

const gpulab_host* host_calls() {
  static const gpulab_host host{.size = sizeof(gpulab_host), .param = find_param, .note = add_note};
  return &host;
}

gpulab_value value_from(const protocol::Value& value) {
  return {.integer = value.integer,
          .real = value.real,
          .text = value.text ? value.text->c_str() : nullptr};
}

void set_params(const std::vector<protocol::Value>& given) {
  given_params = given;
  params.clear();
  for (const auto& value : given_params) params[value.name] = value_from(value);
}

std::map<std::string, std::string> take_notes() {
  const std::lock_guard lock(notes_mutex);
  return std::exchange(notes, {});
}

}  // namespace gpulab
