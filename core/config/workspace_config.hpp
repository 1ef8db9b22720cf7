// A workspace is a folder with a run.yaml. This is here, below the rest of what is known of
// workspaces, since the runner and the window must tell one too.
#pragma once

#include "base/files.hpp"

namespace gpulab {

inline fs::path workspace_config(const fs::path& folder) { return folder / "run.yaml"; }
inline bool is_workspace(const fs::path& folder) { return fs::exists(workspace_config(folder)); }

}  // namespace gpulab
