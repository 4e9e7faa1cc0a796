#include "server/web/web_server.hpp"

#include <boost/asio/post.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "platform/clock.hpp"
#include "server/web/client_address.hpp"
#include "server/web/web_inbox.hpp"
#include "server/web/web_ports.hpp"
#include "server/web/web_socket.hpp"
#include "server/web/webrtc/datagrams.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

using boost::asio::ip::tcp;

constexpr int max_datagrams_in_turn = 256;
constexpr std::size_t max_waiting_batches = 60;  // past it, a batch loses its unreliable messages
constexpr std::chrono::milliseconds accept_retry_interval{100};

std::string forwarded_for(const PageRequest& request) {
  std::string all;
  const auto [first, end] = request.equal_range("X-Forwarded-For");
  for (auto field = first; field != end; ++field)
    all.append(all.empty() ? "" : ",").append(field->value().begin(), field->value().end());
  return all;
}

}  // namespace

class WebServer::Impl {
 public:
  explicit Impl(WebOptions options)
      : options_(std::move(options)),
        site_(options_.folder),
        ports(context_, options_.address, options_.webrtc_port) {
    accept();
    await_datagrams();
    thread_ = std::thread([this] { run(); });
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    boost::asio::post(context_, [this] { context_.stop(); });
    thread_.join();
  }

  void post(std::vector<WebOrder> orders) {
    if (waiting_batches_ >= max_waiting_batches)
      std::erase_if(orders, [](const WebOrder& order) { return order.kind == WebOrder::Kind::Unreliable; });
    ++waiting_batches_;
    boost::asio::post(context_, [this, orders = std::move(orders)] {
      --waiting_batches_;
      obey(orders);
    });
  }

 private:
  struct Visit {
    std::shared_ptr<HttpConnection> connection;
    Address from;
  };
  struct Page {
    std::shared_ptr<WebSocket> socket;
    Address from;
    std::optional<Address> local;  // that it has connected to, unless a proxy did
    bool is_connected = false;     // the tick knows of it
    bool is_kept = false;
    Time channel_offered_at{};
    std::uint64_t last_batch = 0;
  };

  void run() {
    while (!context_.stopped()) {
      try {
        context_.run();
      } catch (const std::exception& error) {
        options_.log(LogLevel::Error, std::string("a browser's connection has failed: ") + error.what());
      }
    }
  }

  // NOLINTBEGIN(misc-no-recursion): each call only starts an operation, whose end calls the next.
  void accept() {
    ports.tcp.async_accept([this](const boost::system::error_code& error, tcp::socket socket) {
      if (error) {  // such as too many open files, which would come again at once
        accept_timer_.expires_after(accept_retry_interval);
        accept_timer_.async_wait([this](const boost::system::error_code& /*any*/) { accept(); });
        return;
      }
      accept();
      begin_visit(std::move(socket));
    });
  }

  void await_datagrams() {
    // A peek ends at once while anything is left to read, which a mere wait does not promise.
    ports.udp.async_receive(boost::asio::buffer(peeked_), boost::asio::socket_base::message_peek,
                            [this](const boost::system::error_code& /*any*/, std::size_t /*bytes*/) {
                              boost::asio::post(context_, [this] { await_datagrams(); });
                              read_datagrams();
                            });
  }

  void tend_channels() {
    is_tending_ = !channels_.empty();
    if (!is_tending_) return;
    channel_timer_.expires_after(webrtc::DataChannels::update_interval);
    channel_timer_.async_wait([this](const boost::system::error_code& /*any*/) {
      tend_channels();
      channels_.update(monotonic_now());
    });
  }
  // NOLINTEND(misc-no-recursion)

  void begin_visit(tcp::socket socket) {
    boost::system::error_code has_gone;
    const Address peer = address_of(socket.remote_endpoint(has_gone));
    const Address from = household_of(peer);
    ListenLimits limits = options_.limits;
    limits.max_peers_per_ip = max_http_connections_of_address;
    if (has_gone || (!is_among(peer, options_.proxies) && !limits.admits(from, 0, visits_of_.of(from))))
      return;
    if (visits_.size() >= max_http_connections) end_visit(visits_.begin()->first);

    ++last_id_;
    const SocketId id = last_id_;
    const auto connection = std::make_shared<HttpConnection>(
        std::move(socket), site_, options_.request_timeout,
        HttpConnection::Hooks{.upgrade =
                                  [this, id, peer](tcp::socket raw, const PageRequest& request) {
                                    open_page(id, peer, std::move(raw), request);
                                  },
                              .ended = [this, id] { end_visit(id); }});
    visits_[id] = {connection, from};
    visits_of_.add(from);
    connection->read_request();
  }

  void end_visit(SocketId id) {
    const auto visit = visits_.extract(id);
    if (!visit) return;
    visits_of_.remove(visit.mapped().from);
    visit.mapped().connection->close();
  }

  void open_page(SocketId id, const Address& peer, tcp::socket raw, const PageRequest& request) {
    const std::string forwarded = forwarded_for(request);
    if (!forwarded.empty()) warn_of_unnamed_proxy(peer);
    const Address from = household_of(client_behind(peer, forwarded, options_.proxies));
    if (!options_.limits.admits(from, 0, pages_of_.of(from))) return;
    if (pages_.size() >= options_.limits.max_peers) {
      const auto oldest = std::ranges::find_if(pages_, [](const auto& page) { return !page.second.is_kept; });
      if (oldest == pages_.end()) return;
      end_page(oldest->first);
    }
    boost::system::error_code has_gone;
    const Address local = address_of(raw.local_endpoint(has_gone));
    const auto socket = std::make_shared<WebSocket>(
        std::move(raw),
        WebSocket::Hooks{
            .heard = [this, id](WebFrame kind, std::span<const std::byte> bytes) { hear(id, kind, bytes); },
            .wrote = [this](std::size_t bytes) { sent_bytes += bytes; },
            .ended = [this, id] { end_page(id); }});
    pages_[id] = {socket, from, is_among(peer, options_.proxies) ? std::nullopt : std::optional(local)};
    pages_of_.add(from);
    socket->send_text(json_text({{"build", site_.build()}}));
    socket->accept(request);
  }

  void warn_of_unnamed_proxy(const Address& peer) {
    if (has_warned_of_proxy_ || is_among(peer, options_.proxies)) return;
    has_warned_of_proxy_ = true;
    options_.log(LogLevel::Warning, peer.ip_text() +
                                        " forwards for others. If it is your proxy, name it in web_proxy, "
                                        "or all its players count as one address");
  }

  void end_page(SocketId id) {
    const auto page = pages_.extract(id);
    if (!page) return;
    pages_of_.remove(page.mapped().from);
    channels_.close(id);
    page.mapped().socket->abort();
    if (page.mapped().is_connected) inbox.add({WebEvent::Kind::Closed, id});
  }

  void hear(SocketId id, WebFrame kind, std::span<const std::byte> bytes) {
    received_bytes += 1 + bytes.size();
    Page& page = pages_.at(id);
    if (kind == WebFrame::Query) {
      pass_on({WebEvent::Kind::Query, id, {bytes.begin(), bytes.end()}, page.from});
    } else if (kind == WebFrame::WantsChannel) {
      if (page.is_kept && monotonic_now() - page.channel_offered_at >= channel_request_interval)
        offer_channel(id, page);
    } else if (kind == WebFrame::Unreliable && page.is_connected) {
      pass_unreliable(id, bytes);
    } else if (kind == WebFrame::Reliable && bytes.size() <= max_sealed_bytes) {
      if (!page.is_connected) inbox.add({WebEvent::Kind::Connected, id, {}, page.from, page.socket->state()});
      page.is_connected = true;
      const bool was_taken = pass_on({WebEvent::Kind::Reliable, id, {bytes.begin(), bytes.end()}});
      if (!was_taken) end_page(id);
    } else {
      ++dropped_messages;
      end_page(id);
    }
  }

  bool pass_on(WebEvent event) {
    const bool was_taken = inbox.add(std::move(event));
    if (!was_taken) ++dropped_messages;
    return was_taken;
  }

  void pass_unreliable(SocketId id, std::span<const std::byte> bytes) {
    if (bytes.size() <= max_sealed_bytes) {
      pass_on({WebEvent::Kind::Unreliable, id, {bytes.begin(), bytes.end()}});
    } else {
      ++dropped_messages;
    }
  }

  // Only those who have been admitted get one, since its handshake costs a signature.
  void offer_channel(SocketId id, Page& page) {
    page.channel_offered_at = monotonic_now();
    const webrtc::Offer offer = channels_.open(id, page.channel_offered_at);
    Json addresses = Json::array();
    for (const Address& address : options_.public_addresses) addresses.push_back(address.ip_text());
    if (page.local && addresses.empty()) addresses.push_back(page.local->ip_text());
    page.socket->send_text(json_text({{"channel",
                                       {{"user", offer.user},
                                        {"password", offer.password},
                                        {"fingerprint", offer.fingerprint},
                                        {"port", options_.public_webrtc_port.value_or(ports.udp_port)},
                                        {"addresses", std::move(addresses)}}}}));
    if (!is_tending_) tend_channels();
  }

  void read_datagrams() {
    const Time now = monotonic_now();
    for (int count = 0; count < max_datagrams_in_turn; ++count) {
      const std::optional<webrtc::Arrival> arrival =
          webrtc::receive_datagram(ports.udp.native_handle(), datagram_buffer_);
      if (!arrival) return;
      received_bytes += arrival->datagram.size();
      const bool was_taken = channels_.receive(arrival->path, arrival->datagram, now);
      if (!was_taken) ++stray_datagrams;
    }
  }

  void obey(const std::vector<WebOrder>& orders) {
    const Time now = monotonic_now();
    ++batch_;
    for (const WebOrder& order : orders) {
      const auto found = pages_.find(order.socket);
      if (found == pages_.end()) continue;
      Page& page = found->second;
      if (order.kind == WebOrder::Kind::Reliable) {
        page.socket->send(WebFrame::Reliable, order.bytes);
      } else if (order.kind == WebOrder::Kind::Unreliable) {
        send_unreliable(order, page, now);
      } else if (order.kind == WebOrder::Kind::Answer) {
        page.socket->send(WebFrame::Query, order.bytes);
      } else if (order.kind == WebOrder::Kind::Keep && !page.is_kept) {
        page.is_kept = true;
        offer_channel(order.socket, page);
      } else if (order.kind == WebOrder::Kind::Close) {
        page.is_kept = false;
        channels_.close(order.socket);
        page.socket->finish();
      }
    }
  }

  void send_unreliable(const WebOrder& order, Page& page, Time now) {
    const bool went_by_channel = channels_.send(order.socket, order.bytes, now);
    page.socket->state()->uses_channel = went_by_channel;
    if (went_by_channel) return;
    if (page.last_batch != batch_) page.socket->drop_waiting_unreliable();
    page.last_batch = batch_;
    page.socket->send(WebFrame::Unreliable, order.bytes);
  }

  void send_datagram(const webrtc::Path& path, webrtc::Bytes datagram) {
    webrtc::send_on_path(ports.udp.native_handle(), ports.is_ipv6, path, datagram);
    sent_bytes += datagram.size();
  }

  const WebOptions options_;
  const Site site_;
  boost::asio::io_context context_{/*concurrency_hint=*/1};

 public:
  WebPorts ports;
  WebInbox inbox;
  std::atomic<std::uint64_t> sent_bytes = 0;
  std::atomic<std::uint64_t> received_bytes = 0;
  std::atomic<std::uint64_t> dropped_messages = 0;
  std::atomic<std::uint64_t> stray_datagrams = 0;

 private:
  boost::asio::steady_timer accept_timer_{context_};
  boost::asio::steady_timer channel_timer_{context_};
  bool is_tending_ = false;
  bool has_warned_of_proxy_ = false;
  webrtc::DataChannels channels_{
      {std::bind_front(&Impl::send_datagram, this), std::bind_front(&Impl::pass_unreliable, this)}};
  std::array<std::byte, 2048> datagram_buffer_{};
  std::array<std::byte, 1> peeked_{};
  SocketId last_id_ = 0;
  std::uint64_t batch_ = 0;
  std::atomic<std::size_t> waiting_batches_ = 0;
  std::map<SocketId, Visit> visits_;
  std::map<SocketId, Page> pages_;
  AddressCounts visits_of_;
  AddressCounts pages_of_;
  std::thread thread_;
};

WebServer::WebServer(WebOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {}
WebServer::~WebServer() = default;

const Address& WebServer::address() const { return impl_->ports.address; }
std::uint16_t WebServer::webrtc_port() const { return impl_->ports.udp_port; }
std::vector<WebEvent> WebServer::take_events() { return impl_->inbox.take(); }
void WebServer::post(std::vector<WebOrder> orders) { impl_->post(std::move(orders)); }

Traffic WebServer::traffic() const {
  return {impl_->sent_bytes, impl_->received_bytes, impl_->dropped_messages, impl_->stray_datagrams};
}

}  // namespace mastaba
