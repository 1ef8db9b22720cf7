// Builds one file and judges it as a task of a lab, in four steps:
//
//   collect    call the function, and gather evidence         collect/
//   diagnose   say what each piece of evidence means          diagnose/
//   choose     pick what the student is told, and the verdict choose.cpp
//   word       put it into English                            wording/
#pragma once

#include "check/collect/subject.hpp"
#include "check/wording/report.hpp"

namespace gpulab {

TaskReport check_file(const Subject& subject);

}  // namespace gpulab
