#include "client/browser/page_links.hpp"

#include <algorithm>
#include <map>

#include "net/protocol/constants.hpp"
#include "net/protocol/invitation.hpp"
#include "net/transport/inbox.hpp"
#include "net/transport/web_frames.hpp"
#include "platform/page.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_known_servers = 4096;

// The first byte of what link.js hands over is a WebFrame, or one of these.
constexpr char link_opened = 100;
constexpr char link_closed = 101;

std::vector<std::string>& socket_urls() {
  static std::vector<std::string> urls;
  return urls;
}

class PageLink {
 public:
  explicit PageLink(const Address& server)
      : id_(std::stoi(page::call("open_link", socket_urls().at(server.ip[14] << 8 | server.ip[15])))) {}
  PageLink(const PageLink&) = delete;
  PageLink& operator=(const PageLink&) = delete;
  ~PageLink() { page::call("close_link", "", id_); }

  void send(WebFrame kind, std::span<const std::byte> bytes) const {
    page::call("send", bytes, id_, static_cast<int>(kind));
  }
  // Empty if nothing has come.
  std::string receive() const { return page::call("receive", "", id_); }
  std::size_t unsent_bytes() const { return std::stoul(page::call("unsent_bytes", "", id_)); }

 private:
  int id_;
};

std::span<const std::byte> payload_of(const std::string& frame) {
  return std::as_bytes(std::span(frame)).subspan(1);
}

class PageTransport final : public Transport {
 public:
  PeerId connect(const Address& server) override {
    if (links_.size() >= max_connection_attempts) drop(links_.begin()->first);
    const PeerId peer = inbox_.add_peer(server);
    links_.try_emplace(peer, server);
    return peer;
  }

  void close(PeerId peer) override {
    links_.erase(peer);
    inbox_.remove_peer(peer);
  }

  void service(Time /*now*/) override {
    inbox_.begin_tick();
    std::vector<PeerId> closed;
    for (const auto& [peer, link] : links_) {
      for (std::string frame = link.receive(); !frame.empty(); frame = link.receive()) {
        if (frame[0] == link_opened) {
          inbox_.connected(peer);
        } else if (frame[0] == link_closed) {
          closed.push_back(peer);
        } else if (frame[0] <= static_cast<char>(WebFrame::Unreliable)) {
          traffic_.received_bytes += frame.size();
          const bool is_reliable = frame[0] == static_cast<char>(WebFrame::Reliable);
          inbox_.message(peer, is_reliable ? Delivery::Reliable : Delivery::Unreliable, payload_of(frame));
        }
      }
    }
    for (const PeerId peer : closed) drop(peer);
  }

  std::optional<TransportEvent> poll() override { return inbox_.poll(); }

  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override {
    check_message_size(message);
    const auto link = links_.find(peer);
    if (link == links_.end()) return;
    traffic_.sent_bytes += 1 + message.size();
    link->second.send(delivery == Delivery::Reliable ? WebFrame::Reliable : WebFrame::Unreliable, message);
  }

  void flush() override {}
  Address address_of(PeerId peer) const override { return inbox_.address_of(peer); }
  std::size_t unacknowledged_bytes(PeerId peer) const override {
    const auto link = links_.find(peer);
    return link != links_.end() ? link->second.unsent_bytes() : 0;
  }
  Traffic traffic() const override { return traffic_; }

 private:
  void drop(PeerId peer) {
    links_.erase(peer);
    inbox_.closed(peer);
  }

  TransportInbox inbox_;
  std::map<PeerId, PageLink> links_;
  Traffic traffic_;
};

class PageQueryChannel final : public QueryChannel {
 public:
  std::optional<Address> way_to(const Address& server) const override { return server; }

  void send(const Address& to, std::span<const std::byte> query) override {
    links_.try_emplace(to, to).first->second.send(WebFrame::Query, query);
  }

  std::optional<Answer> receive() override {
    for (const auto& [server, link] : links_) {
      for (std::string frame = link.receive(); !frame.empty(); frame = link.receive()) {
        const std::span<const std::byte> bytes = payload_of(frame);
        if (frame[0] == static_cast<char>(WebFrame::Query))
          return Answer{server, {bytes.begin(), bytes.end()}};
        if (frame[0] != link_closed) continue;
        links_.erase(Address(server));  // The next query connects again.
        return std::nullopt;
      }
    }
    return std::nullopt;
  }

 private:
  std::map<Address, PageLink> links_;
};

}  // namespace

Address address_for_server(const std::string& server) {
  const std::string url = page::call("socket_url", server, default_port);
  if (!url.starts_with("ws:") && !url.starts_with("wss:")) throw InputError(url);
  std::vector<std::string>& urls = socket_urls();
  const auto place = static_cast<std::size_t>(std::ranges::find(urls, url) - urls.begin());
  if (place == max_known_servers) throw InputError("this page has been to too many servers: load it again");
  if (place == urls.size()) urls.push_back(url);
  Address address{.ip = {0xFD}, .port = default_port};
  address.ip[14] = static_cast<std::uint8_t>(place >> 8);
  address.ip[15] = static_cast<std::uint8_t>(place);
  return address;
}

std::optional<Address> address_for_place(const ServerPlace& place, const std::string& reached) try {
  if (!is_page_url(place.page_url)) return std::nullopt;
  if (!place.page_url.starts_with("http://0.0.0.0:")) return address_for_server(place.page_url);
  return address_for_server(page::call("with_port", page_url_of(reached), place.address.port));
} catch (const InputError&) {
  return std::nullopt;
}

std::string page_url_of(const std::string& server) {
  const std::string socket = page::call("socket_url", server, default_port);
  return "http" + socket.substr(2, socket.rfind('/') - 1);
}

std::unique_ptr<Transport> make_page_transport() { return std::make_unique<PageTransport>(); }
std::unique_ptr<QueryChannel> make_page_query_channel() { return std::make_unique<PageQueryChannel>(); }

}  // namespace mastaba
