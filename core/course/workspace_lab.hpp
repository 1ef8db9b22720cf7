// How a workspace finds its lab, wherever the workspace is moved.
#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

// The first words of a bundle's README.md.
inline constexpr std::string_view bundle_greeting = "This is a lab for gpulab.";

// What `plugin:` in the workspace's run.yaml should be. A bundle is copied into the workspace. Any
// other lab may hold solutions, and is named from there. Empty for one that is installed.
fs::path attach_lab(const Lab& lab, const fs::path& workspace);

// The config with this plugin, or with none if it is empty. All other lines stay as they are.
std::string with_plugin(const std::string& config, const fs::path& plugin);

}  // namespace gpulab
