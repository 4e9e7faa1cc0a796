#include "net/protocol/group_messages.hpp"

#include <algorithm>

#include "mastaba/sim/components.hpp"

namespace mastaba {
namespace {

using SentTexts = flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>;

constexpr std::uint32_t max_status_tables = 32;
constexpr std::size_t max_listed_texts = 256;

std::string sent_text(const flatbuffers::String* text) {
  return std::string(utf8_prefix(text->string_view(), Order::max_text_bytes));
}

std::vector<std::string> sent_texts(const SentTexts& sent) {
  std::vector<std::string> texts;
  for (const flatbuffers::String* text : sent) {
    if (texts.size() < max_listed_texts) texts.push_back(sent_text(text));
  }
  return texts;
}

}  // namespace

Bytes write_order(MessageWriter& writer, const Order& order) {
  const auto key = writer.add(order.key, Order::max_text_bytes);
  const auto text = writer.add(order.text, Order::max_text_bytes);
  return writer.finish(wire::Type::Order,
                       wire::CreateOrder(writer.builder(), static_cast<std::uint8_t>(order.action),
                                         order.person, key, text, order.number));
}

std::optional<Order> read_order(Bytes message) {
  const auto* sent = open_message<wire::Order>(message);
  if (sent == nullptr || sent->action() > static_cast<std::uint8_t>(Order::Action::Ban)) return std::nullopt;
  return Order{static_cast<Order::Action>(sent->action()), sent->person(), sent_text(sent->key()),
               sent_text(sent->text()), sent->number()};
}

Bytes write_room_status(MessageWriter& writer, const RoomStatus& status) {
  flatbuffers::FlatBufferBuilder& builder = writer.builder();
  flatbuffers::Offset<wire::Vote> vote;
  if (const std::optional<RoomStatus::Vote>& open = status.vote)
    vote = wire::CreateVoteDirect(builder, open->question.c_str(), open->yes, open->no, open->needed,
                                  open->ends_at, open->may_answer);
  std::vector<flatbuffers::Offset<wire::Choice>> each_choice;
  for (const RoomStatus::Choice& choice : status.choices) {
    const auto key = builder.CreateString(choice.key);
    const auto label = builder.CreateString(choice.label);
    each_choice.push_back(wire::CreateChoice(builder, key, label,
                                             builder.CreateVectorOfStrings(choice.values),
                                             static_cast<std::uint16_t>(choice.chosen)));
  }
  const auto choices = builder.CreateVector(each_choice);
  const auto maps = builder.CreateVectorOfStrings(status.maps);
  return writer.finish(
      wire::Type::RoomStatus,
      wire::CreateRoomStatus(builder, status.own_tag, status.waits, status.is_owned, status.is_owner,
                             status.is_moderator, status.is_locked, status.is_ready, status.has_votes,
                             status.may_watch, status.queue_place, status.paused_until, vote, choices, maps));
}

std::optional<RoomStatus> read_room_status(Bytes message) {
  const auto* sent = open_message<wire::RoomStatus>(message, max_status_tables);
  if (sent == nullptr || sent->paused_until() < 0) return std::nullopt;
  RoomStatus status{sent->own_tag(),      sent->waits(),       sent->is_owned(),    sent->is_owner(),
                    sent->is_moderator(), sent->is_locked(),   sent->is_ready(),    sent->has_votes(),
                    sent->may_watch(),    sent->queue_place(), sent->paused_until()};
  if (const wire::Vote* vote = sent->vote()) {
    if (vote->ends_at() < 0) return std::nullopt;
    status.vote = {sent_text(vote->question()), vote->yes(), vote->no(), vote->needed(), vote->ends_at(),
                   vote->may_answer()};
  }
  for (const wire::Choice* choice : *sent->choices()) {
    status.choices.push_back({sent_text(choice->key()), sent_text(choice->label()),
                              sent_texts(*choice->values()), choice->chosen()});
    if (choice->chosen() >= status.choices.back().values.size()) return std::nullopt;
  }
  status.maps = sent_texts(*sent->maps());
  return status;
}

Bytes write_roster(MessageWriter& writer, const std::vector<RosterEntry>& roster) {
  std::vector<flatbuffers::Offset<wire::RosterEntry>> entries;
  entries.reserve(roster.size());
  for (const RosterEntry& one : roster) {
    entries.push_back(wire::CreateRosterEntryDirect(
        writer.builder(), one.tag, one.voice, one.entity.index, one.entity.generation, one.name.c_str(),
        static_cast<std::int8_t>(one.team), static_cast<std::int16_t>(std::min<int>(one.ping_ms, INT16_MAX)),
        static_cast<std::uint16_t>(one.queue_place), one.spectator, one.bot, one.ready, one.owner,
        one.moderator));
  }
  return writer.finish(wire::Type::Roster, wire::CreateRosterDirect(writer.builder(), &entries));
}

std::optional<std::vector<RosterEntry>> read_roster(Bytes message) {
  const auto* sent =
      open_message<wire::Roster>(message, RosterEntry::max_players + RosterEntry::max_spectators + 1);
  if (sent == nullptr) return std::nullopt;
  std::vector<RosterEntry> roster;
  for (const wire::RosterEntry* one : *sent->entries()) {
    roster.push_back({one->tag(),
                      one->voice(),
                      {one->entity_index(), one->entity_generation()},
                      std::string(PlayerName::of(one->name()->string_view()).view()),
                      one->team(),
                      one->ping_ms(),
                      one->queue_place(),
                      one->spectator(),
                      one->bot(),
                      one->ready(),
                      one->owner(),
                      one->moderator()});
  }
  return roster;
}

}  // namespace mastaba
