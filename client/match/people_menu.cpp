#include <fmt/core.h>

#include "client/match/match_menu.hpp"
#include "client/match/match_menus.hpp"
#include "mastaba/tools/teams.hpp"

namespace mastaba {
namespace {

struct SanctionLength {
  int minutes;
  std::string_view label;
};

constexpr auto sanction_lengths = std::to_array<SanctionLength>({{10, "10 minutes"},
                                                                 {60, "An hour"},
                                                                 {24 * 60, "A day"},
                                                                 {7 * 24 * 60, "A week"},
                                                                 {30 * 24 * 60, "30 days"}});

std::span<const TeamDefinition> teams_in(const ClientSession& session) {
  return teams::all(session.received_world());
}

std::string_view team_name(const ClientSession& session, int team) {
  return team >= 0 && team < std::ssize(teams_in(session)) ? teams_in(session)[team].name : "";
}

// All that can be done about one person.
class PersonMenu final : public MatchMenu {
 public:
  PersonMenu(Shell& shell, MatchScreen& match, RosterEntry person)
      : MatchMenu(shell, match), person_(std::move(person)) {}

  void update(Time now) override {
    MatchMenu::update(now);
    if (closed()) return;
    const auto present = std::ranges::find(session().roster(), person_.tag, &RosterEntry::tag);
    if (present == session().roster().end()) close();
    if (!closed()) person_ = *present;
  }

 private:
  Panel panel() const override { return {.heading = "A person", .width_px = 340}; }

  void rows() override {
    menu().note(person_.name);
    if (room().is_owner && room().waits && person_.team >= 0) team_row();
    if (!person_.bot && person_.tag != room().own_tag) defence_rows();
    if (menu().button("Back")) close();
  }

  void team_row() {
    int team = person_.team;
    const int count = static_cast<int>(teams_in(session()).size());
    if (team < count && menu().choice("Team", team, count, team_name(session(), team)))
      session().order({.action = Order::Action::SetTeam, .person = person_.tag, .number = team});
  }

  void defence_rows() {
    bool is_muted = session().chat().is_muted(person_.voice);
    if (menu().toggle("Muted for me", is_muted)) session().chat().set_muted(person_.voice, is_muted);
    menu().hint("They are not told");
    if (person_.moderator) return;
    if (room().has_votes && !session().spectates())
      closing_order_button("Call a vote to kick", {Order::Action::CallKick, person_.tag});
    if (room().is_owner || room().is_moderator) order_button("Kick", {Order::Action::Kick, person_.tag});
    if (!room().is_moderator) return;
    menu().section("As a moderator");
    menu().choice("For", length_, sanction_lengths.size(), sanction_lengths[length_].label);
    const int minutes = sanction_lengths[length_].minutes;
    closing_order_button("Mute for everyone",
                         {.action = Order::Action::Mute, .person = person_.tag, .number = minutes});
    closing_order_button("Ban", {.action = Order::Action::Ban, .person = person_.tag, .number = minutes});
  }

  RosterEntry person_;
  int length_ = 0;
};

class PeopleMenu final : public MatchMenu {
 public:
  using MatchMenu::MatchMenu;

 private:
  Panel panel() const override { return {.heading = "People", .width_px = 460}; }

  void rows() override {
    for (const RosterEntry& one : session().roster()) {
      const std::string ping = one.ping_ms < 0 ? "" : fmt::format("{} ms", one.ping_ms);
      if (menu().entry(one.name,
                       {standing_of(one), one.spectator ? "watches" : team_name(session(), one.team),
                        state_of(one), ping},
                       0.4F))
        shell().open(std::make_unique<PersonMenu>(shell(), match(), one));
    }
    if (menu().button("Back")) close();
  }

  std::string_view standing_of(const RosterEntry& one) const {
    if (one.bot) return "bot";
    if (one.owner) return "owner";
    if (one.moderator) return "moderator";
    return one.tag == room().own_tag ? "you" : "";
  }

  std::string state_of(const RosterEntry& one) const {
    if (session().chat().is_muted(one.voice)) return "muted";
    if (one.queue_place > 0) return fmt::format("queue: {}", one.queue_place);
    if (!one.bot && one.ping_ms < 0) return "away";
    return room().waits && one.ready && !one.spectator ? "ready" : "";
  }
};

}  // namespace

std::unique_ptr<Screen> make_people_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<PeopleMenu>(shell, match);
}

}  // namespace mastaba
