#pragma once

#include <filesystem>
#include <future>

#include "client/lettering/system_font.hpp"
#include "client/system/own_server.hpp"
#include "client/system/server_finder.hpp"
#include "net/protocol/server_place.hpp"
#include "platform/files.hpp"

namespace mastaba {

// What is different in a browser. It has no local network, hosts no guests, cannot quit, and takes a server's
// URL in place of its address.
class WebPage {
 public:
  // The URL of the game's server that the page has come from. Empty if it has come from a static host.
  virtual std::string home_server() const = 0;
  // The user's choice opens later, in the replay viewer.
  // The URL of the page of a server that has been reached, however it was written.
  virtual std::string page_of(const std::string& server) const = 0;
  // For another server of the fleet that the server `reached` belongs to.
  virtual std::optional<Address> locate(const ServerPlace& place, const std::string& reached) const = 0;
  virtual void ask_for_recording() = 0;
  virtual void set_full_screen(bool wanted) = 0;

 protected:
  ~WebPage() = default;
};

// All that the window needs of the system that it runs on, besides SDL. Frames call these functions, so none
// may wait for the network. Each throws InputError, with a cause for the user, if the system cannot do what
// it asks.
class ClientSystem {
 public:
  virtual ~ClientSystem() = default;

  // A transport to other machines. It follows each change of the conditions.
  virtual std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) = 0;
  // Finds the address of HOST or HOST:PORT. This one throws through its result.
  virtual std::future<Address> look_up(std::string server) = 0;
  virtual Lan lan() = 0;
  // The finder also searches at `lan.search`.
  virtual std::unique_ptr<ServerFinder> make_finder(const Lan& lan) = 0;
  virtual std::unique_ptr<OwnServer> host(const OwnServerOptions& options) = 0;

  // Where the player's key, the pinned server keys and the settings (Config), the downloaded levels (Cache),
  // and the user's maps and replays (Data) are kept.
  virtual std::filesystem::path folder(UserFolder kind) = 0;
  // Where the servers that run on this system leave their recordings.
  virtual std::vector<std::filesystem::path> recording_folders() = 0;

  // A font for a letter that the built-in one lacks.
  virtual std::optional<SystemFont> font_with(char32_t letter) = 0;

  // Null unless the client runs in a browser.
  virtual WebPage* page() { return nullptr; }
};

}  // namespace mastaba
