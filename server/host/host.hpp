#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "net/transport/combined_transport.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "platform/threads/background.hpp"
#include "server/database/store.hpp"
#include "server/host/data_folder.hpp"
#include "server/host/server.hpp"

namespace mastaba {

struct HostOptions {
  // Without a folder the host keeps nothing, starts no thread, and takes its secret from `access`.
  std::filesystem::path folder;
  DataFolderOptions storage;
  KeyChoice key;
  Access access;                   // with a folder, `key` decides the secret
  std::vector<Address> addresses;  // it listens on the first that is free, and opens no socket without any
  ListenLimits limits;             // for that socket
  Transport* transport = nullptr;  // beside the socket or in place of it; it must outlive the host
  StoreOptions store;
};

// A server with its transports and its data folder: all that the daemon and the client's menu have in common.
class Host {
 public:
  static constexpr int farewell_ticks = 15;  // time to repeat a farewell that was lost
  static constexpr std::size_t max_waiting_notes = 16384;

  struct Listeners {
    std::function<void(const RoomNews&)> room_news;  // a failure is told once its bug report is kept
    std::function<void(const Visit&)> visit;
    std::function<void(const HeardChat&)> chat;
    std::function<void(const ModeratorOrder&)> moderator_order;
  };

  // The first two must outlive it. Throws InputError if the folder, its database, the key or the port cannot
  // be used.
  Host(const Game& game, const BotSupport& bots, HostOptions options, const Log& log);
  ~Host();

  Server& server() { return *server_; }
  // These two need a folder.
  DataFolder& data_folder() { return folder_.value(); }
  Store& store() { return store_.value(); }
  const Key& secret() const { return secret_; }
  Key public_key() const { return ExchangeKeys::from_secret(secret_).public_key; }
  const Address& address() const { return port_.address; }
  std::size_t receive_buffer_bytes() const { return port_.receive_buffer_bytes; }

  // They are called in the order of the news, and must not throw. With a folder that is on a thread of the
  // host's own, and setting them waits for the calls under way. Without one it is within the tick.
  void set_listeners(Listeners listeners);
  void wait_for_listeners();

  // Ticks the server, then calls `between_ticks`. Returns how long both took.
  Time tick(Time now, const std::function<void(Server&)>& between_ticks = {});
  // Whether the last room has been closed by a failure of its rules.
  bool has_failed() const { return has_failed_; }

  // Ends the recordings and sends the clients away. Tick on while is_saying_farewell().
  void shut_down(const Refusal& farewell = shutdown_notice());
  bool is_saying_farewell() const { return farewell_ticks_left_ > 0; }

 private:
  Transport& listen(const HostOptions& options);
  void pass_on(RoomNews news);
  template <class Note>
  void pass_on_unless_busy(std::function<void(const Note&)> Listeners::*listener, const Note& note);
  void on_listeners_thread(std::function<void()> job);

  std::optional<DataFolder> folder_;
  std::optional<Store> store_;
  Key secret_{};
  EnetServer port_;
  std::optional<CombinedTransport> transports_;
  std::optional<Server> server_;
  Listeners listeners_;  // used only on the listeners' thread
  bool a_room_has_failed_ = false;
  bool has_failed_ = false;
  int farewell_ticks_left_ = 0;
  std::optional<BackgroundQueue> listeners_thread_;
};

}  // namespace mastaba
