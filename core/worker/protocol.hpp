// What the runner and a worker share: a socket that carries one JSON object per line, and the
// memory of the buffers.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/json.hpp"
#include "plugin/lab.hpp"
#include "worker/descriptors.hpp"

namespace gpulab {

inline constexpr std::size_t guard_bytes = 16384;
inline constexpr std::size_t buffer_gap_bytes =
    32 << 20;  // beyond the guard zones in a worker, where any access faults
inline constexpr std::size_t worker_stack_bytes = 8 << 20;

// Where a buffer lies in the shared memory: a guard zone, the data, and a guard zone that ends on a
// page.
struct Slot {
  std::size_t offset = 0, bytes = 0;
  Role role = Role::in;
  std::string name;
  std::size_t element_bytes = 1;

  std::size_t span() const { return (bytes + 3 * guard_bytes - 1) / guard_bytes * guard_bytes; }
  std::size_t tail() const { return span() - guard_bytes - bytes; }
};

// NOLINTNEXTLINE(misc-use-internal-linkage): found by argument-dependent lookup
NLOHMANN_JSON_SERIALIZE_ENUM(Role, {{Role::in, "in"},
                                    {Role::out, "out"},
                                    {Role::zeroed_out, "zeroed"},
                                    {Role::in_out, "in-out"},
                                    {Role::scratch, "scratch"}})

inline void to_json(Json& json, const Slot& slot) {
  json = {slot.offset, slot.bytes, slot.role, slot.name, slot.element_bytes};
}
inline void from_json(const Json& json, Slot& slot) {
  slot = {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4)};
}

class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  // False if the other end is gone.
  bool send(const Json& message) const;
  // Reads what has arrived, waiting only if nothing has. False at the end, or past the limit of a
  // message.
  bool read_more();
  // The next whole message. One that is not a JSON object comes out as null.
  std::optional<Json> next();

 private:
  int socket_;
  std::string received_;
};

}  // namespace gpulab
