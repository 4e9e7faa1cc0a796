#include "client/desktop/desktop_system.hpp"

#include <cstdlib>

#include "client/desktop/threaded_host.hpp"
#include "client/lobby/udp_server_finder.hpp"
#include "net/protocol/invitation.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/fonts/installed_fonts.hpp"
#include "platform/sockets.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

Lan lan_from_variable(const char* value) try {
  const Address address = resolve_address(value, default_port);
  if (!address.is_ipv4()) throw InputError("only IPv4 is supported");
  return Lan::at(address);
} catch (const InputError& error) {
  throw InputError(std::string("MASTABA_LAN: ") + error.what());
}

}  // namespace

std::unique_ptr<Transport> DesktopSystem::make_transport(std::shared_ptr<const LinkConditions> conditions) {
  return make_adjustable_enet_client(std::move(conditions));
}

// A name server may take long, so each lookup has a thread that nobody waits for.
std::future<Address> DesktopSystem::look_up(std::string server) {
  static std::atomic<int> running = 0;
  if (running >= max_running_lookups) {
    std::promise<Address> refusal;
    refusal.set_exception(std::make_exception_ptr(InputError("too many names are still being looked up")));
    return refusal.get_future();
  }
  std::packaged_task<Address()> task(
      [server = std::move(server)] { return resolve_address(authority_in(server), default_port); });
  std::future<Address> result = task.get_future();
  ++running;
  std::thread([task = std::move(task)]() mutable {
    task();
    --running;
  }).detach();
  return result;
}

Lan DesktopSystem::lan() {
  const char* chosen = std::getenv("MASTABA_LAN");
  if (chosen != nullptr && *chosen != '\0') return lan_from_variable(chosen);
  Lan lan{.host = Address::ipv4({0, 0, 0, 0}, default_port)};
  for (const auto& octets : broadcast_addresses()) lan.search.push_back(Address::ipv4(octets, default_port));
  // Two windows on a machine with no network can still meet.
  if (lan.search.empty()) lan.search.push_back(Address::ipv4({127, 0, 0, 1}, default_port));
  return lan;
}

std::unique_ptr<ServerFinder> DesktopSystem::make_finder(const Lan& lan) {
  return std::make_unique<UdpServerFinder>(game_.definition().name, lan);
}

std::unique_ptr<OwnServer> DesktopSystem::host(const OwnServerOptions& options) {
  return std::make_unique<ThreadedHost>(game_, bots_, options, hosting_folder());
}

std::vector<std::filesystem::path> DesktopSystem::recording_folders() {
  std::vector<std::filesystem::path> folders = LocalHost::recording_folders(hosting_folder());
  folders.push_back(folder(UserFolder::Data) / "server" / "recordings");
  return folders;
}

std::optional<SystemFont> DesktopSystem::font_with(char32_t letter) { return installed_font_with(letter); }

}  // namespace mastaba
