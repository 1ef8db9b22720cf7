// Every word that `gpulab check` says to a student is in these files.
//
// A phrase that starts with "Likely cause" may be used only on evidence that a rival cause would
// not produce. Other advice says where to look, or states a rule of CUDA's,
// OpenMP's or OpenACC's.
#pragma once

#include "check/wording/phrases/build.hpp"
#include "check/wording/phrases/calls.hpp"
#include "check/wording/phrases/directives.hpp"
#include "check/wording/phrases/memory.hpp"
#include "check/wording/phrases/outputs.hpp"
#include "check/wording/phrases/programs.hpp"
#include "check/wording/phrases/requirements.hpp"
#include "check/wording/phrases/threads.hpp"
#include "check/wording/phrases/verdict.hpp"
