// What the port for browsers parses by itself: STUN, SCTP, two headers of HTTP, and a link.

#include "net/protocol/invitation.hpp"
#include "server/web/client_address.hpp"
#include "server/web/site.hpp"
#include "server/web/webrtc/stun.hpp"
#include "sim/input_error.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/server/web/browser_packets.hpp"

namespace mastaba::fuzz::web {
namespace {

using namespace webrtc::test;

enum class Action : std::uint8_t { Stun, Sctp, Send, Text };

constexpr std::uint32_t tag = 0xFFFFFFFD;

void play_stun(const Step& step) {
  const auto request = webrtc::BindingRequest::parse(step.bytes);
  if (!request) return;
  const bool is_signed = request->is_signed_with("password");
  const webrtc::Packet response = request->response({{0x20}, 1}, "password");
  require(!is_signed || !request->user().empty(), "a signed check names its channel");
  require(response.size() == 76, "an answer has one size");
}

void play_sctp(webrtc::SctpAssociation& association, webrtc::Packet packet, Time now) {
  if (packet.size() >= 12) webrtc::set_checksum(packet);
  const auto received = association.receive(packet, now);
  require(received.reply.size() <= 512, "a reply is short");
  std::size_t bytes = 0;
  for (const webrtc::Bytes message : received.messages) bytes += message.size();
  require(bytes <= packet.size(), "messages come out of their packet");
}

void play_text(std::string_view text) try {
  const std::array proxies{Address::ipv4({10, 0, 0, 1}, 0)};
  const Address stranger = Address::ipv4({192, 0, 2, 1}, 0);
  require(client_behind(stranger, text, proxies) == stranger, "a stranger is not believed");
  client_behind(proxies[0], text, proxies);
  accepts_gzip(text);
  invitation_to(std::string(text), {1, ""}, "room", {});
  const std::optional<Invitation> invitation = Invitation::find_in(text);
  require(!invitation || invitation->page.empty() || is_page_url(invitation->page), "a page is a URL");
} catch (const InputError&) {
  return;
}

void play(const Script& script) {
  webrtc::SctpAssociation association(tag);
  Time now{};
  for (const Step& step : script) {
    now += std::chrono::milliseconds{30};
    const auto action = static_cast<Action>(step.action % 4);
    if (action == Action::Stun) play_stun(step);
    if (action == Action::Sctp) play_sctp(association, step.bytes, now);
    if (action == Action::Text)
      play_text({reinterpret_cast<const char*>(step.bytes.data()), step.bytes.size()});
    if (action != Action::Send || !association.is_open()) continue;
    const webrtc::Bytes message =
        webrtc::Bytes(step.bytes).first(std::min(step.bytes.size(), max_sealed_bytes));
    require(association.packet_with(message, now).size() < max_datagram_bytes, "a packet fits a datagram");
    association.due_acknowledgement(now);
  }
}

std::vector<Script> seeds() {
  return {{step_of(Action::Stun, binding_request("user", "password"))},
          {step_of(Action::Sctp, init_packet()), step_of(Action::Sctp, cookie_packet(tag)),
           step_of(Action::Sctp, data_packet(tag, 1, "input")), step_of(Action::Send, bytes_of("snapshot")),
           step_of(Action::Sctp, sctp_packet(tag, 3, words({tag - 1, 0, 1 << 16, 1 << 16 | 1}))),
           step_of(Action::Sctp, sctp_packet(tag, 4, words({0x00010008, 1}))),
           step_of(Action::Send, bytes_of("snapshot"))},
          {step_of(Action::Text, bytes_of("2001:db8::1, 10.0.0.1")),
           step_of(Action::Text, bytes_of("br, gzip;q=0.1")),
           step_of(Action::Text, bytes_of("http://[::1]:1/?a#mastaba://host:2/room#" + key_text({})))}};
}

const Fuzzer fuzzer("web", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::web
