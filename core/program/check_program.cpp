#include "program/check_program.hpp"

#include "check/diagnose/compiler_rules.hpp"
#include "program/verdict.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {

TaskReport check_program(const ProgramRequest& request) {
  const Program program(request);
  if (!host_compiler())
    return report_unbuilt(program.name(), {{.kind = Kind::unavailable,
                                            .weight = Weight::warning,
                                            .seen = {phrase::told(no_host_compiler().text())}}});
  const Built built = program.build(false);
  if (!built.succeeded)
    return report_unbuilt(program.name(), program.diagnose_failure(built.messages));
  return judge_program(program.name(), program.command(program.executable()), request.limits,
                       diagnose_program_warnings(built.messages));
}

}  // namespace gpulab
