// Which copy of a lab a job runs with.
#pragma once

#include "remote/server/workplace.hpp"

namespace gpulab::remote {

// A class's job gets the lab of that name that is installed. On the user's own account it is the
// installed one only if that is the same; any other is sent, once, and kept in the cache.
class LabIntake {
 public:
  // Answers the offer.
  LabIntake(const LabOffer& offer, const Workplace& place);

  void add(const PartOfLab& file, const std::string& bytes) const;
  // Once all files have come.
  LabPointer finish();

 private:
  LabPointer installed_;
  fs::path kept_plugin_;
  std::optional<TempFolder> draft_;
};

}  // namespace gpulab::remote
