#pragma once

#include <memory>
#include <string>
#include <vector>

#include "net/session/session.hpp"

namespace mastaba {

// What a session's snapshots spent their bytes on in the last second. The session counts while this lives.
class ByteRates {
 public:
  static constexpr Time interval = std::chrono::seconds{1};

  struct Rate {
    std::string name;
    double bytes_per_s = 0;
  };
  struct Group {
    Rate total;
    std::vector<Rate> components;
  };

  // Call in every frame.
  void record(Time now, ClientSession& session);
  // One for each archetype, and one without components for all the rest. Groups and their components come
  // largest first. There are none in the first second.
  const std::vector<Group>& groups() const { return groups_; }

 private:
  void tabulate(Time elapsed);

  std::shared_ptr<SnapshotCosts> costs_;
  Time counting_since_{};
  std::vector<Group> groups_;
};

}  // namespace mastaba
