#include "server/host/join_handler.hpp"

#include <fmt/format.h>

#include <cstring>

#include "platform/threads/is_ready.hpp"
#include "server/host/group/places.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

Refusal no_such_room(std::string_view name) {
  if (name.empty()) return {wire::Reason::UnknownRoom, "the server lists no room: give the name of one"};
  // A refusal is logged, so it must not quote an invitation, which may be used again.
  if (Pseudonyms::is_invitation(name))
    return {wire::Reason::UnknownRoom, "the private room of that invitation is not open"};
  return {wire::Reason::UnknownRoom, "the server has no room named " + quoted_text(name)};
}

}  // namespace

template <class Answer, class Step>
void JoinHandler::wait_for(PeerConnection& client, std::string_view awaited, std::future<Answer> answer,
                           Step step) {
  connections_.begin_screening(client);
  const auto future = std::make_shared<std::future<Answer>>(std::move(answer));
  const auto go_on = [future, step](PeerConnection& waiting) {
    if (!future->valid() || !is_ready(*future)) return false;
    std::optional<Answer> given;
    try {
      given.emplace(future->get());
    } catch (const std::future_error&) {
      return false;  // The question was dropped, so the wait runs out.
    }
    step(waiting, *given);
    return true;
  };
  waits_.push_back({client.peer, awaited, go_on, static_cast<Tick>(stats_.ticks)});
}

void JoinHandler::finish_screenings() {
  if (waits_.empty()) return;
  for (Wait& wait : std::exchange(waits_, {})) {
    PeerConnection* client = connections_.find(wait.peer);
    const bool has_ended = client == nullptr || wait.go_on(*client);
    if (has_ended) continue;
    if (static_cast<Tick>(stats_.ticks) - wait.asked_at >= max_screening_ticks) {
      refuse(*client,
             {wire::Reason::Overloaded, fmt::format("{} is slow to answer: try again", wait.awaited)});
    } else {
      waits_.push_back(std::move(wait));
    }
  }
}

bool JoinHandler::receive_hello(PeerConnection& client, const Key& client_key, Bytes message) {
  return !client.is_screened && read_hello(client, client_key, message);
}

bool JoinHandler::read_hello(PeerConnection& client, const Key& client_key, Bytes message) {
  const Admission::Verdict verdict = admission_.read_hello(client_key, message);
  if (std::holds_alternative<Malformed>(verdict)) return false;
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    refuse(client, *refusal);
    return true;
  }
  if (const auto* unknown = std::get_if<UnknownToken>(&verdict)) {
    ask_about_token(client, client_key, message, *unknown);
    return true;
  }
  const auto& applicant = std::get<Applicant>(verdict);
  client.person = {applicant.id, applicant.account, client.address};
  if (const std::optional<RoomWish> wish = wish_for_fleet(client, applicant)) {
    ask_fleet(client, applicant, *wish);
  } else {
    answer(client, applicant, /*is_screened=*/false);
  }
  return true;
}

void JoinHandler::ask_fleet(PeerConnection& client, const Applicant& applicant, const RoomWish& wish) {
  wait_for(client, "the fleet's database", find_in_fleet(wish),
           [this, applicant, had_place = wish.has_place_here](PeerConnection& waiting,
                                                              const std::optional<Refusal>& refusal) {
             // In a burst, others may have taken the place meanwhile.
             const std::optional<RoomWish> now =
                 had_place ? wish_for_fleet(waiting, applicant) : std::nullopt;
             if (refusal) {
               refuse(waiting, *refusal);
             } else if (now && !now->has_place_here) {
               ask_fleet(waiting, applicant, *now);
             } else {
               answer(waiting, applicant, /*is_screened=*/false);
             }
           });
}

void JoinHandler::ask_about_token(PeerConnection& client, const Key& client_key, Bytes hello,
                                  const UnknownToken& unknown) {
  TokenLedger& ledger = *admission_.access.used_tokens;
  const auto claimant = unknown.has_expired ? std::nullopt : std::optional(client_key);
  wait_for(client, "the fleet's database", ledger.ask(unknown.token, claimant),
           [this, &ledger, client_key, token = unknown.token, message = Buffer(hello.begin(), hello.end())](
               PeerConnection& waiting, const std::optional<Key>& user) {
             if (!user) {
               refuse(waiting, expired_token());
               return;
             }
             ledger.learn(token, *user);
             read_hello(waiting, client_key, message);
           });
}

// Nothing if this server can decide alone. One who names no room may have a seat on another server.
std::optional<RoomWish> JoinHandler::wish_for_fleet(const PeerConnection& client,
                                                    const Applicant& applicant) {
  if (!find_in_fleet || admission_.ban_on(client.person)) return std::nullopt;
  const HostedRoom* hosted = rooms_.choose_for(applicant);
  const bool is_expected =
      hosted != nullptr && (hosted->seat_of(applicant) != nullptr || hosted->pass_of(applicant) != nullptr);
  if (is_expected || (hosted != nullptr && !applicant.room.empty())) return std::nullopt;
  const bool has_room =
      hosted != nullptr ? !hosted->refusal_of(applicant) : applicant.map_to_open.has_value();
  return RoomWish{.room = applicant.room,
                  .private_room = rooms_.private_name_of(applicant.room),
                  .id = applicant.id,
                  .opens_room = applicant.map_to_open.has_value(),
                  .has_lost_server = applicant.has_lost_server,
                  .has_place_here = has_room && !draining && !overloaded &&
                                    connections_.admitted() < admission_.access.max_clients};
}

void JoinHandler::answer(PeerConnection& client, const Applicant& applicant, bool is_screened) {
  const Place place = find_place(client, applicant, is_screened);
  if (const auto* refusal = std::get_if<Refusal>(&place)) {
    refuse(client, *refusal);
  } else if (const auto* wanted = std::get_if<NeedsScreening>(&place)) {
    wait_for(client, "the game's backend", admission_.access.screen(applicant, client.address, wanted->room),
             [this, applicant](PeerConnection& waiting, const std::optional<std::string>& objection) {
               if (objection) {
                 refuse(waiting, {wire::Reason::Kicked, *objection});
               } else {
                 answer(waiting, applicant, /*is_screened=*/true);
               }
             });
  } else {
    admit(client, *std::get<HostedRoom*>(place), applicant);
  }
}

JoinHandler::Place JoinHandler::find_place(const PeerConnection& client, const Applicant& applicant,
                                           bool is_screened) {
  if (const std::optional<Refusal> ban = admission_.ban_on(client.person)) {
    connections_.on_visit({client.person});
    return *ban;
  }
  HostedRoom* hosted = rooms_.choose_for(applicant);
  const Seat* seat = hosted != nullptr ? hosted->seat_of(applicant) : nullptr;
  // A returning player needs no password, since its handshake has proved the key that this room once
  // admitted. The players of a save do, because the save may have come from anywhere.
  if (seat != nullptr && !seat->kept_by_save) return hosted;
  const Access& access = admission_.access;
  // Nor does one who is changing between playing and watching, but the game's backend may mind the change.
  if (hosted != nullptr && hosted->pass_of(applicant) != nullptr) {
    if (access.screen && !is_screened) return NeedsScreening{hosted->name()};
    return hosted;
  }
  const std::string& password = hosted != nullptr ? hosted->password(access) : access.password;
  if (auto refusal =
          admission_.check_password(applicant, password, client.address, static_cast<Tick>(stats_.ticks)))
    return *refusal;
  // The room may have left while the backend was asked.
  if (hosted == nullptr && is_screened && find_in_fleet && !applicant.map_to_open) return redirection_to({});
  if (seat == nullptr) {
    if (auto refusal = refusal_of_newcomer(client.address, applicant)) return *refusal;
    if (hosted == nullptr && !applicant.map_to_open) return no_such_room(applicant.room);
  }
  // All else is checked again afterwards, since the room may fill or close meanwhile.
  if (access.screen && !is_screened) return NeedsScreening{hosted != nullptr ? hosted->name() : ""};
  if (seat != nullptr) return hosted;

  if (hosted == nullptr) {
    const auto opener = access.is_gateway(client.address) ? std::nullopt : std::optional(client.address);
    auto opened = rooms_.open_for(applicant, opener);
    if (const auto* refusal = std::get_if<Refusal>(&opened)) return *refusal;
    hosted = std::get<HostedRoom*>(opened);
  }
  if (auto refusal = hosted->refusal_of(applicant)) return *refusal;
  return hosted;
}

std::optional<Refusal> JoinHandler::refusal_of_newcomer(const Address& from,
                                                        const Applicant& applicant) const {
  const Access& access = admission_.access;
  if (applicant.only_to_resume) return expired_token();
  if (draining)
    return Refusal{wire::Reason::Draining, "the server takes no new players, since it is about to stop"};
  if (overloaded) return Refusal{wire::Reason::Overloaded, "the server is too busy for new players"};
  if (connections_.admitted() >= access.max_clients) return Refusal{wire::Reason::Full, "the server is full"};
  return applicant.player ? refusal_of_address(from) : std::nullopt;
}

std::optional<Refusal> JoinHandler::refusal_of_address(const Address& from) const {
  const Access& access = admission_.access;
  const bool is_limited = !access.is_gateway(from) && (access.limit_loopback || !from.is_loopback());
  if (is_limited && rooms_.seats_held_by(from) >= access.max_seats_per_address) {
    return Refusal{wire::Reason::Full,
                   fmt::format("this address holds as many places as it may ({}); the place of a player who "
                               "has dropped is free after a minute",
                               access.max_seats_per_address)};
  }
  return std::nullopt;
}

void JoinHandler::admit(PeerConnection& client, HostedRoom& hosted, const Applicant& applicant) {
  client.speaker = {clean_text(applicant.name, sizeof(PlayerName)), !applicant.player, client.address};
  if (client.speaker.name.empty()) client.speaker.name = "Spectator";
  if (admission_.access.is_gateway(client.address)) note_hidden_address(client);

  const bool returns = applicant.player && hosted.room.entity_of(*applicant.player);
  if (applicant.player) {
    if (const auto old = hosted.players.find(*applicant.player); old != hosted.players.end())
      connections_.dismiss(old->second,
                           {wire::Reason::Replaced, "the same player has connected from somewhere else"});
    client.speaker.name = hosted.room.seat(client.person, applicant.name).view();
  }
  connections_.admit(client, hosted, applicant.player);

  client.title = fmt::format("{}{} ({}) at {}", applicant.player ? "" : "a spectator, ",
                             quoted_text(client.speaker.name), player_id_text(applicant.id), client.title);
  connections_.log_about(client,
                         fmt::format("{} room {:?}", returns ? "is back in" : "joined", hosted.name()));
  connections_.on_visit({client.person, client.speaker.name, hosted.name(), /*arrives=*/true});
  greet(client, applicant, returns);
}

void JoinHandler::greet(PeerConnection& client, const Applicant& applicant, bool returns) {
  Attendance& attendance = client.hosted->attendance;
  client.attendee.needs_lobby = applicant.needs_lobby;
  if (web_addresses.port != 0) connections_.tell(client, web_addresses);
  if (find_in_fleet) tell_of_fleet(client);
  if (applicant.queues) take_place_in_queue(connections_, client);
  const bool has_switched = client.hosted->pass_of(applicant) != nullptr;
  std::erase_if(attendance.passes,
                [&](const Attendance::Pass& pass) { return pass.person.id == applicant.id; });
  if (has_switched || returns) {
    connections_.announce_presence(client, returns            ? "is back"
                                           : applicant.player ? "plays now"
                                                              : "watches now");
    return;
  }
  connections_.announce_presence(client, applicant.player ? "has joined" : "has come to watch");
  if (!face.name.empty()) connections_.notify(client, fmt::format("Welcome to {}.", face.name));
  if (!face.motd.empty()) connections_.notify(client, face.motd);
}

void JoinHandler::tell_of_fleet(const PeerConnection& client) {
  const RoomOptions& room = client.hosted->room.options();
  connections_.tell_of_fleet(client, room.unlisted ? "" : room.name, fleet.others);
}

void JoinHandler::refuse(const PeerConnection& client, const Refusal& refusal) {
  if (refusal.reason != wire::Reason::Elsewhere) ++stats_.refused_clients;
  ++stats_.refusals.at(static_cast<std::size_t>(refusal.reason));
  connections_.dismiss(client.peer, refusal);
}

// All clients behind the gateway have one address, so the chat's limit by address goes by account for them.
void JoinHandler::note_hidden_address(PeerConnection& client) {
  std::memcpy(client.speaker.address.ip.data(), &client.person.account, sizeof(PlayerId));
  if (warned_of_gateway_) return;
  warned_of_gateway_ = true;
  log_(LogLevel::Warning,
       fmt::format("a client comes from the gateway {}, so a proxy such as Docker's may hide players' "
                   "addresses; limits and bans by address do not hold for those players",
                   client.address.ip_text()));
}

}  // namespace mastaba
