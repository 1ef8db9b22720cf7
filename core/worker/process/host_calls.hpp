// What a variant asks of the worker: gpulab_param and gpulab_note.
#pragma once

#include <gpulab/abi.h>

#include "base/json.hpp"

namespace gpulab {

const gpulab_host* host_calls();
// `params` maps each name to [integer, real, text].
void set_params(const Json& params);
// The text stays valid for as long as `value` does.
gpulab_value value_from(const Json& value);
Json take_notes();

// Sends an event at once, so that it outlives a crash. Without "frames" it gets the caller's.
void send_event(const char* json);

}  // namespace gpulab
