#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

// All that a student reads of a lab beside its handout: titles, help, hints and the starters'
// comments.
Strings texts_of_lab(const LabPointer& lab);

}  // namespace gpulab
