// The user's own ssh, started on a far gpulab.
#pragma once

#include "base/process.hpp"

namespace gpulab::remote {

// The far shell reads only a fixed line. Throws unless `host` is something that a host can be
// called.
Command ssh_command(const std::string& host);

// One line on why ssh has ended before the far gpulab spoke, from its status and what it printed.
std::string why_no_greeting(const std::string& host, const Ending& ending,
                            const std::string& printed);

}  // namespace gpulab::remote
