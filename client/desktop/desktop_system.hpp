#pragma once

#include "client/system/client_system.hpp"

namespace mastaba {

// Linux or Windows: UDP, the system's resolver, threads, the user's folders and the installed fonts.
class DesktopSystem : public ClientSystem {
 public:
  static constexpr int max_running_lookups = 64;

  // Both must outlive it.
  DesktopSystem(const Game& game, const BotSupport& bots) : game_(game), bots_(bots) {}

  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) override;
  std::future<Address> look_up(std::string server) override;
  // The broadcast address of each of this machine's networks, and 0.0.0.0, with the default port. The
  // variable MASTABA_LAN=ADDRESS[:PORT] replaces both, so 127.0.0.1 keeps everything on this machine.
  Lan lan() override;
  std::unique_ptr<ServerFinder> make_finder(const Lan& lan) override;
  std::unique_ptr<OwnServer> host(const OwnServerOptions& options) override;
  std::filesystem::path folder(UserFolder kind) override { return user_folder(kind); }
  std::vector<std::filesystem::path> recording_folders() override;
  std::optional<SystemFont> font_with(char32_t letter) override;

 private:
  std::filesystem::path hosting_folder() { return folder(UserFolder::Data) / "hosted"; }

  const Game& game_;
  const BotSupport& bots_;
};

}  // namespace mastaba
