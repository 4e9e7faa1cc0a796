#include "server/host/group/typed_orders.hpp"

#include <array>

#include "mastaba/sim/level.hpp"
#include "sim/input_error.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

struct OrderWord {
  std::string_view word;
  Order::Action action;
};

using enum Order::Action;

constexpr auto command_words = std::to_array<OrderWord>({{"ready", Ready},
                                                         {"unready", Unready},
                                                         {"watch", Watch},
                                                         {"play", Play},
                                                         {"yes", VoteYes},
                                                         {"no", VoteNo},
                                                         {"start", Start},
                                                         {"restart", Restart},
                                                         {"lobby", ToLobby},
                                                         {"lock", Lock},
                                                         {"unlock", Unlock},
                                                         {"kick", Kick},
                                                         {"map", ChangeMap},
                                                         {"silence", Mute},
                                                         {"ban", Ban}});
constexpr auto vote_words = std::to_array<OrderWord>(
    {{"next", CallNextMap}, {"restart", CallRestart}, {"pause", CallPause}, {"kick", CallKick}});

Order order_for_word(std::span<const OrderWord> words, const TypedCommand& command, const char* if_unknown) {
  const auto found =
      std::ranges::find_if(words, [&](const OrderWord& one) { return same_name(one.word, command.word); });
  if (found == words.end()) throw InputError(if_unknown);
  return {.action = found->action, .text = std::string(command.rest)};
}

}  // namespace

std::optional<Order> order_typed(const TypedCommand& command) {
  if (same_name(command.word, "help")) return std::nullopt;
  if (same_name(command.word, "vote"))
    return order_for_word(vote_words, TypedCommand::split(command.rest),
                          "Type /vote next, restart, pause or kick NAME.");
  Order order = order_for_word(command_words, command, "There is no such command. /help lists them.");
  if (order.action != Mute && order.action != Ban) return order;
  const TypedCommand rest = TypedCommand::split(command.rest);
  const std::optional<int> minutes = parse_number<int>(rest.word);
  if (!minutes) throw InputError("Give the minutes, and then the name.");
  order.number = *minutes;
  order.text = rest.rest;
  return order;
}

std::vector<std::string> help_lines(const Rights& rights) {
  std::vector<std::string> lines{std::string("/watch, /play, /mute NAME, /unmute NAME") +
                                 (rights.has_lobby ? ", /ready, /unready" : "")};
  if (rights.has_votes)
    lines.emplace_back("/vote next, /vote restart, /vote pause, /vote kick NAME, /yes, /no");
  if (rights.is_owner) lines.emplace_back("/start, /restart, /lobby, /map NAME, /kick NAME, /lock, /unlock");
  if (rights.is_moderator)
    lines.emplace_back("/kick NAME, /silence MINUTES NAME, /ban MINUTES NAME, /map NAME");
  return lines;
}

}  // namespace mastaba
