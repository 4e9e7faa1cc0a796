#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "server/fleet/heartbeat.hpp"
#include "server/fleet/moves.hpp"
#include "server/fleet/shared_saves.hpp"

namespace mastaba {

struct FleetOptions {
  std::string database_url;
  ServerPlace place;
  std::size_t max_clients = 0;
};

// A server's part in its fleet. Its own thread places rooms: it opens, finds, moves and takes them over.
class Fleet {
 public:
  static constexpr std::size_t max_waiting_wishes = 4096;

  // On the tick's thread, before the first tick. The rooms open once the server ticks. `read_moderation` is
  // called when the sanctions or the roles have changed, and again while it returns false. Throws InputError.
  Fleet(const Game& game, const FleetOptions& options, Host& host, Mailbox& mailbox, RoomManager& rooms,
        Journals& journals, std::function<bool()> read_moderation, const Log& log);
  // The mailbox must be closed.
  ~Fleet();

  bool has_opened_rooms() const { return has_opened_rooms_; }
  void note_reload();
  // From now on it moves its rooms away, and takes none.
  void begin_leaving();
  // Whether it has no room left that another server would take.
  bool has_evacuated() const { return has_evacuated_; }
  // Call once the recordings are ended and the mailbox is closed. What rooms are left can be taken over at
  // once.
  void release();

  // Any thread but the tick's may call these. They throw InputError, NotFound, Conflict or DatabaseError.
  // It returns when the room has arrived. Any server of the fleet may have it now.
  void move(const std::string& room, const std::string& to);
  void require_free_name(const std::string& room);
  // Returns when the directory has this server's rooms as they are now, or cannot be reached.
  void publish() { heartbeat_->beat_now(); }

  SaveStore& saves() { return saves_; }
  const ServerPlace& place() const { return member_.place; }
  const FleetStats& stats() const { return member_.stats; }

 private:
  struct Wish {
    RoomWish wish;
    std::promise<std::optional<Refusal>> answer;
  };

  std::future<std::optional<Refusal>> ask(RoomWish wish);
  void wake(std::atomic<bool>& reason);
  void stop_thread();
  void work();
  void answer_wishes();
  void place_rooms();
  void evacuate();

  FleetMember member_;
  Moves moves_{member_};
  SharedSaves saves_;
  const std::function<bool()> read_moderation_;

  std::mutex mutex_;
  std::condition_variable woken_;
  std::deque<Wish> wishes_;
  bool is_woken_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<bool> rows_have_changed_ = false;
  std::atomic<bool> moderation_has_changed_ = false;
  std::atomic<bool> has_opened_rooms_ = false;
  std::atomic<bool> has_evacuated_ = false;

  // These belong to the thread.
  bool has_taken_back_rooms_ = false;
  bool is_moving_ = false;
  Time next_evacuation_at_{};
  Time next_tidying_at_{};
  Time next_warning_at_{};

  std::optional<Heartbeat> heartbeat_;
  std::thread thread_;
};

}  // namespace mastaba
