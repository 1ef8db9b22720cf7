// What a file that was handed in is, by its name.
#pragma once

#include "course/archive.hpp"

namespace gpulab {

inline constexpr double max_student_source_bytes = 2e7;

// Sources, also with the .txt that editors on Windows add.
bool is_code(const fs::path& file);
// Notes, a report or a picture: what a marker reads.
bool is_document(const fs::path& file);
// A file or folder that a tool or a system has left.
bool is_litter(const fs::path& file);

// Litter is not unpacked, and of a file that is too large to be code or a report only the name.
Take share_to_unpack(const fs::path& name, double bytes);

}  // namespace gpulab
