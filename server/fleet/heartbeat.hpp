#pragma once

#include "platform/threads/background.hpp"
#include "server/fleet/member.hpp"
#include "server/fleet/postgres/postgres_connection.hpp"

namespace mastaba {

// Renews the server's lease, keeps the directory in line with its rooms, and stores their journals. It has a
// thread and a connection of its own, so that no other work can cost the lease. It beats only while ticks
// advance.
class Heartbeat {
 public:
  static constexpr std::chrono::milliseconds interval{200};

  struct Listeners {
    std::function<void()> rooms_have_changed;  // another server has changed a row of this one's
    std::function<void()> moderation_has_changed;
  };

  // Enters the server in the directory. Throws InputError if a live server has its address.
  Heartbeat(FleetMember& member, const std::string& database_url, Listeners listeners);

  // Waits for one more beat.
  void beat_now();
  // Call once the mailbox is closed. It stores the journals a last time, and ends the lease.
  void release();

 private:
  void claim_address();
  void beat();
  void renew(const Census& census);
  void note_activities(std::vector<RoomActivity> activities);
  void check_holdings();
  void follow_registry();
  void store_states();
  void store_journals();
  bool await_reports() const;
  void refresh_view();

  FleetMember& member_;
  const Listeners listeners_;
  PostgresConnection connection_;
  directory::Revisions revisions_;
  bool must_check_holdings_ = true;
  bool has_warned_ = false;
  std::optional<std::uint64_t> registry_revision_;
  std::map<std::string, std::string> settings_;  // of the rooms in the registry, by name_key
  Time next_view_at_{};
  std::mutex thread_mutex_;
  std::optional<BackgroundQueue> thread_;  // none after the release
};

}  // namespace mastaba
