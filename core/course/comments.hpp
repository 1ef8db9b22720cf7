// The comments in C, C++ or CUDA, so that a starter's can be in the student's language.
#pragma once

#include <functional>

#include "base/text.hpp"

namespace gpulab {

// Of the space or comment that the code starts with.
std::size_t gap_length(std::string_view code);

// Whether they differ only in spacing and comments.
bool is_same_code(std::string_view one, std::string_view other);

// Each on one line, without its marks. Lines of // in a row are one comment, up to the next TODO.
Strings comments_in(std::string_view code);

// `reword` gets each of those. Wording that would end its comment early is not used.
std::string with_comments_reworded(std::string_view code,
                                   const std::function<std::string(const std::string&)>& reword);

}  // namespace gpulab
