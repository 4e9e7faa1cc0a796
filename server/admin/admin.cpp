#include "server/admin/admin.hpp"

#include <fmt/format.h>

#include "platform/clock.hpp"
#include "server/admin/moderator_orders.hpp"
#include "server/settings/admin_token.hpp"

namespace mastaba {
namespace {

std::string admin_token_of(const Configuration& configuration, const std::filesystem::path& data_folder) {
  const std::string given = configuration.server.text("admin_token");
  return given.empty() ? read_or_make_admin_token(data_folder) : admin_token_from(given, "--admin-token");
}

std::shared_ptr<Journals> keep_journals(DataFolder& data_folder) {
  auto journals = std::make_shared<Journals>();
  data_folder.mirror = std::bind_front(&Journals::open, journals);
  return journals;
}

}  // namespace

Admin::Admin(const Game& game, const Configuration& configuration, Host& host, std::optional<Address> gateway,
             const Log& log, const std::optional<FleetOptions>& fleet)
    : host_(host),
      log_(log),
      started_with_(configuration.server),
      authenticator_(admin_token_of(configuration, host.data_folder().folder()), log),
      sanctions_(host.store().database(), host.data_folder().folder() / "bans.json", log,
                 [this](Sanctions all) {
                   mailbox_.call([&](Server& server) { return server.set_sanctions(std::move(all)); });
                 }),
      moderators_(host.store().database(),
                  [this](std::set<PlayerId> all) {
                    mailbox_.call([&](Server& server) { server.set_moderators(std::move(all)); });
                  }),
      moderation_(host.store().database(),
                  {.chat_days = static_cast<std::int64_t>(configuration.server.number("chat_days")),
                   .address_days = static_cast<std::int64_t>(configuration.server.number("address_days"))}),
      journals_(fleet ? keep_journals(host.data_folder()) : nullptr),
      rooms_(game, configuration, host, mailbox_, log),
      fleet_(fleet ? join_fleet(game, *fleet) : nullptr),
      context_{game,
               mailbox_,
               rooms_,
               sanctions_,
               moderators_,
               moderation_,
               host.data_folder(),
               host.store(),
               monitor_,
               log,
               gateway,
               [&host] { host.wait_for_listeners(); },
               fleet_.get()} {
  if (!fleet_) enforce_first_moderation();
  host.set_listeners({.room_news = [this](const RoomNews& news) { rooms_.note(news); },
                      .visit = [this](const Visit& visit) { note(visit); },
                      .chat = [this](const HeardChat& chat) { moderation_.note(chat); },
                      .moderator_order = [this](const ModeratorOrder& order) { queue(order); }});
}

Admin::~Admin() {
  mailbox_.close();
  http_.reset();
  host_.set_listeners({});
}

void Admin::enforce_first_moderation() {
  host_.server().set_sanctions(Sanctions(sanctions_.all()));
  host_.server().set_moderators(moderators_.accounts());
}

std::unique_ptr<Fleet> Admin::join_fleet(const Game& game, const FleetOptions& options) {
  // From here on the fleet's thread may hold those lists while it waits for a tick.
  enforce_first_moderation();
  const auto read_moderation = [this] {
    try {
      const bool has_sanctions = sanctions_.read_again();
      return moderators_.read_again() && has_sanctions;
    } catch (const DatabaseError&) {
      return false;
    }
  };
  return std::make_unique<Fleet>(game, options, host_, mailbox_, rooms_, *journals_, read_moderation, log_);
}

void Admin::note(const Visit& visit) {
  if (!visit.room.empty()) moderation_.note(visit);
  try {
    sanctions_.learn_account(visit.person);
  } catch (const ServerStopping&) {
    // The sanction still holds for the seat, and learns the account at the next visit.
  }
}

// A route may wait for the listeners, so it cannot run among them.
void Admin::queue(const ModeratorOrder& order) {
  if (!moderator_orders_.post([this, order] { carry_out(context_, order); }))
    log_(LogLevel::Warning, "a moderator's order is dropped, since too many wait");
}

Address Admin::listen(const Address& address) {
  const auto at_once = [this](const HttpRequest& request) -> std::optional<HttpResponse> {
    if (!request.path.starts_with("/api/")) return answer_public(context_, request);
    return authenticator_.refusal_of(request, monotonic_now());
  };
  const auto on_worker = [this](const HttpRequest& request) { return answer_admin(context_, request); };
  return http_.emplace(address, HttpServer::Handlers{at_once, on_worker}).address();
}

void Admin::tick(Time now, std::int64_t skipped_ticks) {
  const Time busy = host_.tick(now, [this](Server& server) { mailbox_.run_jobs(server); });
  monitor_.note_tick(host_.server(), busy, skipped_ticks);
}

void Admin::follow(const Configuration& configuration) {
  std::string token = admin_token_of(configuration, host_.data_folder().folder());
  // A setting that needs a restart keeps its first value, so that the API shows what is in force.
  Configuration in_force = configuration;
  std::vector<std::string_view> waiting;
  for (const Setting& setting : server_settings()) {
    if (setting.applies != Setting::Applies::AtRestart) continue;
    if (configuration.server.value(setting.name) != started_with_.value(setting.name))
      waiting.push_back(setting.name);
    const std::string name(setting.name);
    in_force.server.configured.erase(name);
    if (started_with_.configured.contains(name)) in_force.server.configured[name] = started_with_.value(name);
  }
  rooms_.reload(in_force);
  if (fleet_) fleet_->note_reload();
  authenticator_.set_token(std::move(token));
  if (!waiting.empty())
    log_(LogLevel::Warning,
         fmt::format("these do not change without a restart: {}", fmt::join(waiting, ", ")));
}

void Admin::reload(std::function<Configuration()> read) {
  const bool queued = reloads_.post([this, read_configuration = std::move(read)] {
    try {
      follow(read_configuration());
      log_(LogLevel::Info, "the settings are reloaded");
    } catch (const std::exception& error) {
      log_(LogLevel::Warning, fmt::format("the old settings stay in force: {}", error.what()));
    }
  });
  // A reload that is still queued has yet to read the files, so it covers this one.
  if (!queued) log_(LogLevel::Info, "a reload is waiting already");
}

void Admin::stop(bool ends_drain) {
  mailbox_.close();
  if (ends_drain) rooms_.note_stop();
}

}  // namespace mastaba
