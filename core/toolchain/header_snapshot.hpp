#pragma once

#include "toolchain/build_job.hpp"
#include "toolchain/file_stamp.hpp"

namespace gpulab {

// The state, at one moment, of the headers that a build read and of those that it might read in
// their place.
struct HeaderSnapshot {
  struct Header {
    FileStamp stamp;
    std::string digest;
    bool operator==(const Header&) const = default;
  };

  std::map<std::string, Header> headers;  // by the path that a compiler would print
  bool complete = true;                   // false if a file that the build read is gone

  // Equal for two snapshots only if the build would see the same code in both.
  std::string fingerprint() const;
};

HeaderSnapshot snapshot_headers(const BuildJob& job, const Strings& files_read);

}  // namespace gpulab
