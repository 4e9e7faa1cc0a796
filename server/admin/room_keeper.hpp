#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/admin/mailbox.hpp"
#include "server/admin/room_builder.hpp"
#include "server/admin/rooms_file.hpp"
#include "server/storage/storage.hpp"

namespace mastaba {

// Which rooms there are and why, kept in rooms.json so that they outlast the process. It reads maps and
// waits for the disk, so once the server ticks it belongs to the admin's thread. Actions throw InputError,
// and then change nothing.
class RoomKeeper {
 public:
  RoomKeeper(const Game& game, Storage& storage, Mailbox& mailbox, Log log);

  // Before the first tick: the plan's rooms and the others that were open, each with its match.
  std::vector<RoomOptions> start(const RoomPlan& plan, const RoomStart& main_start);
  // Once nothing can stop the start any more.
  void finish_start();
  PlayerRooms player_rooms();

  // Opens, changes and closes the configured rooms to suit.
  void follow(const RoomPlan& plan);

  const RoomSpec& spec_of(std::string_view room) { return entry_of(room).spec; }
  void open(const RoomSpec& spec);
  void close(std::string_view room);
  enum class When : std::uint8_t { NextMatch, Now };
  void change(const RoomSpec& spec, When maps_count_from);
  void load(std::string_view room, const std::string& save);

  // What the server has done by itself.
  void note(const RoomNews& news);

 private:
  using Origin = KeptRoom::Origin;

  void store_entries() const;
  std::optional<RoomOptions> build_again(const KeptRoom& entry);
  RoomOptions start_configured(const RoomSpec& spec, const std::vector<KeptRoom>& before, RoomStart start);
  KeptRoom* find_entry(std::string_view room);
  KeptRoom& entry_of(std::string_view room);
  void open_built(KeptRoom entry, RoomOptions options);
  PlayerRooms build_player_rooms(const RoomPlan& plan);

  const Game& game_;
  Storage& storage_;
  std::filesystem::path file_;
  Mailbox& mailbox_;
  Log log_;
  RoomBuilder builder_;
  RoomPlan plan_;
  std::vector<KeptRoom> entries_;
};

}  // namespace mastaba
