#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plugin/lab.hpp"

namespace gpulab {

// Hears about what is odd but does not stop the command.
using Warn = std::function<void(const std::string&)>;
inline void ignore_warning(const std::string& /*message*/) {}

inline constexpr const char* bundle_in_workspace = ".gpulab/lab";

// In a folder of plugins, a lab's build folder, or the source folder that holds one.
std::vector<fs::path> plugins_in(const fs::path& folder);

// The labs on this machine. Where two have one name, the first place wins: `first`, GPULAB_PATH,
// beside the program, the install prefix, ~/.local. A place is a plugin or a folder of them; files
// that cannot be loaded are named and passed over.
class Catalog {
 public:
  explicit Catalog(Warn warn, std::vector<fs::path> first = {});

  // In the order of a term, and then those that have no place in one.
  const std::vector<LabPointer>& all();
  // Throws, with the labs that there are.
  LabPointer find(const std::string& name);
  LabPointer try_find(const std::string& name);
  // By the names of the files, with no plugin loaded. Empty if there is none.
  fs::path folder_of(const std::string& name) const;

 private:
  void load(const fs::path& file);

  Warn warn_;
  std::vector<fs::path> files_, tried_;
  std::vector<LabPointer> labs_;
};

// For its handout and translations, with no plugin loaded: the workspace's bundle, or else the one
// that is installed.
fs::path folder_of_lab_for(const fs::path& workspace, const std::string& lab);

}  // namespace gpulab
