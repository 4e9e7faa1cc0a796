#pragma once

#include <array>

#include "mastaba/bots.hpp"
#include "mastaba/rules.hpp"

// The least that an author can write, and one rule that each test fills in.

namespace mastaba::test {

struct Lever {
  std::int8_t push = 0;

  static constexpr auto describe() {
    return component("lever", Sees::Owner, field("push", &Lever::push).range(-3, 3));
  }
};

struct Purse {
  std::int32_t coins = 0;

  static constexpr auto describe() {
    return component("purse", Sees::Owner, field("coins", &Purse::coins).range(0, 100'000));
  }
};

struct Deposit {
  std::uint8_t coins = 1;

  static constexpr auto describe() { return record("deposit", field("coins", &Deposit::coins).range(0, 9)); }
};

inline void deposit(ServerActor player, const Deposit& order) { player.get<Purse>().coins += order.coins; }

inline GameDefinition tiny_definition(System rule = {}) {
  static const Archetype saver{.name = "saver", .components = {Purse{}}};
  static constexpr std::array<EmbeddedFile, 2> files{
      {{"bank.tsx", ""},
       {"bank.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8"/>)"}}};
  return {.name = "tiny",
          .input = &description_of<Lever>(),
          .commands = {sent_by<deposit>(Sender::Player)},
          .player = &saver,
          .systems = {rule},
          .maps = files};
}

// Its brains hold still, and send these commands in every tick.
inline BotSupport bots_that_send(const std::vector<WorldCommand>& orders = {}) {
  struct Sending final : Brain {
    explicit Sending(std::vector<WorldCommand> its_orders) : orders(std::move(its_orders)) {}
    Payload think(const BotView& /*view*/) override { return Payload::of(Lever{}); }
    std::vector<WorldCommand> commands(const BotView& /*view*/) override { return orders; }
    std::vector<WorldCommand> orders;
  };
  return {[orders](const BrainOptions& /*options*/) { return std::make_unique<Sending>(orders); }};
}

}  // namespace mastaba::test
