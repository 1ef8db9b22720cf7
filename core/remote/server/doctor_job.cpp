#include "base/places.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "remote/checkup.hpp"
#include "remote/server/workplace.hpp"

namespace gpulab::remote {

void perform(const DoctorJob& job, const Workplace& place) {
  Checkup checkup = check_up(job.peaks);
  // Charts are drawn on the user's own machine, and only a class's jobs are put in the sandbox.
  std::erase_if(checkup.abilities, [&](const Ability& ability) {
    return ability.name == "charts" || (ability.name == "sandbox" && place.terms.is_own_account);
  });
  Strings labs;
  Catalog catalog(ignore_warning);
  for (const LabPointer& lab : catalog.all()) labs.push_back(lab->name);
  if (place.terms.is_own_account) {
    checkup.abilities.push_back(
        {.name = msgid("labs"),
         .detail = translatable("{}; any other is sent with the job", join(labs))});
    if (find_program("sbatch"))
      checkup.abilities.push_back(
          {.name = "Slurm", .detail = msgid("`run --slurm` goes to its nodes")});
  } else {
    const Limits& limits = place.terms.limits;
    checkup.abilities.push_back(
        {.name = msgid("labs"), .detail = translatable("only these: {}", join(labs))});
    checkup.abilities.push_back(
        {.name = msgid("limits"),
         .detail = translatable("{} at a time, of {:g} s, {:g} MB of files and {:g} GB of memory",
                                translatable_count("{} job", "{} jobs", limits.jobs),
                                limits.seconds, limits.megabytes, limits.gigabytes)});
  }
  place.line.send(DoctorReport{checkup});
}

}  // namespace gpulab::remote
