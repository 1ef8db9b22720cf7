#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/json.hpp"

class QWidget;

namespace gpulab {

struct StartRequest {
  std::string lab;  // its name, or the folder of a bundle
  fs::path folder;
};

// `labs` are as `gpulab list --json` gives them. Nothing if the user cancels.
std::optional<StartRequest> ask_for_workspace(QWidget* parent, const Json& labs);

// "vecadd: Vector add", in the user's language.
std::string label_of_lab(const Json& lab);
fs::path folder_of_lab(const Json& lab);

}  // namespace gpulab
