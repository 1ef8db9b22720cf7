// What a variant asks of the worker: gpulab_param and gpulab_note.
#pragma once

#include <gpulab/abi.h>

#include "worker/protocol.hpp"

namespace gpulab {

const gpulab_host* host_calls();
void set_params(const std::vector<protocol::Value>& params);
// The text stays valid for as long as `value` does.
gpulab_value value_from(const protocol::Value& value);
std::map<std::string, std::string> take_notes();

}  // namespace gpulab
