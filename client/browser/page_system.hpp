#pragma once

#include "client/browser/page_host.hpp"
#include "client/browser/page_links.hpp"
#include "client/system/client_system.hpp"
#include "platform/page.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

// A browser: WebSockets and data channels, one thread, and files that the page keeps.
class PageSystem final : public ClientSystem, private WebPage {
 public:
  // Both must outlive it.
  PageSystem(const Game& game, const BotSupport& bots) : game_(game), bots_(bots) {}

  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> /*conditions*/) override {
    return make_page_transport();
  }
  std::future<Address> look_up(std::string server) override {
    std::promise<Address> result;
    try {
      result.set_value(address_for_server(server));
    } catch (const InputError&) {
      result.set_exception(std::current_exception());
    }
    return result.get_future();
  }
  Lan lan() override { return {}; }
  std::unique_ptr<ServerFinder> make_finder(const Lan& lan) override {
    return std::make_unique<QueryFinder>(game_.definition().name, lan, make_page_query_channel());
  }
  std::unique_ptr<OwnServer> host(const OwnServerOptions& options) override {
    return make_page_host(game_, bots_, options);
  }
  std::filesystem::path folder(UserFolder kind) override {
    const std::filesystem::path home = "/player";
    if (kind == UserFolder::Config) return home / "config";
    return home / (kind == UserFolder::Cache ? "cache" : "data");
  }
  std::vector<std::filesystem::path> recording_folders() override { return {}; }
  std::optional<SystemFont> font_with(char32_t /*letter*/) override { return std::nullopt; }
  WebPage* page() override { return this; }

 private:
  std::string home_server() const override { return home_server_; }
  std::string page_of(const std::string& server) const override { return page_url_of(server); }
  std::optional<Address> locate(const ServerPlace& place, const std::string& reached) const override {
    return address_for_place(place, reached);
  }
  void ask_for_recording() override { page::call("ask_for_recording"); }
  void set_full_screen(bool wanted) override { page::call("set_full_screen", "", wanted ? 1 : 0); }

  const Game& game_;
  const BotSupport& bots_;
  std::string home_server_ = page::call("home_server");
};

}  // namespace mastaba
