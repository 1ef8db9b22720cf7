// The registers that nvcc gives each kernel's threads. Asking needs no GPU.
#pragma once

#include "base/process.hpp"
#include "profile/profile.hpp"

namespace gpulab {

using ResourcesByKernel = std::map<std::string, Resources>;  // by their names for the linker

// From what ptxas prints with -v.
ResourcesByKernel read_resources(const std::string& printed);
// Empty if there is no nvcc, or if it refuses the file or the GPU.
ResourcesByKernel ask_nvcc_for_resources(const fs::path& source, const Strings& flags,
                                         int capability, const Confine& confine = {},
                                         const std::map<std::string, std::string>& headers = {});

std::optional<Resources> resources_of(const ResourcesByKernel& resources,
                                      const std::string& symbol);
// From a name for the linker: "product<4>", without its parameters.
std::string kernel_signature(const std::string& symbol);

}  // namespace gpulab
