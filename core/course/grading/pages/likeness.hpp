// Finds answers that are the same but for names, comments and spacing. That is for a person to
// judge, so it changes no mark.
#pragma once

#include "base/text.hpp"

namespace gpulab {

// What is left of an answer without those.
struct Likeness {
  std::string hash = {};       // empty if too little of it is the student's own to tell anything
  std::size_t own_tokens = 0;  // that are not the starter's
};

// `sources` are the texts of an answer and of its headers.
Likeness likeness_of(const Strings& sources, const std::string& starter);

}  // namespace gpulab
