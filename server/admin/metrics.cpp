#include "server/admin/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <limits>

#include "net/snapshot/costs.hpp"
#include "platform/process.hpp"

namespace mastaba {
namespace {

using prometheus::MetricType;

constexpr std::array<std::pair<wire::Reason, const char*>, 10> refusal_labels{
    {{wire::Reason::ProtocolVersion, "protocol_version"},
     {wire::Reason::OtherGame, "other_game"},
     {wire::Reason::UnknownRoom, "unknown_room"},
     {wire::Reason::Full, "full"},
     {wire::Reason::Password, "password"},
     {wire::Reason::TooManyGuesses, "too_many_guesses"},
     {wire::Reason::Token, "token"},
     {wire::Reason::Banned, "banned"},
     {wire::Reason::Draining, "draining"},
     {wire::Reason::Overloaded, "overloaded"}}};

class Exposition {
 public:
  template <class Number>
  void add(MetricType type, const char* name, const char* help, Number value,
           std::vector<prometheus::ClientMetric::Label> labels = {}) {
    if (families.empty() || families.back().name != name) families.push_back({name, help, type});
    prometheus::ClientMetric& metric = families.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = static_cast<double>(value);
    metric.gauge.value = static_cast<double>(value);
  }
  void counter(const char* name, const char* help, auto value) {
    add(MetricType::Counter, name, help, value);
  }
  void gauge(const char* name, const char* help, auto value) { add(MetricType::Gauge, name, help, value); }

  std::vector<prometheus::MetricFamily> families;
};

void expose_ticks(Exposition& out, const Telemetry& telemetry) {
  out.counter("mastaba_ticks_total", "Ticks of the server", telemetry.stats.ticks);
  out.add(MetricType::Histogram, "mastaba_tick_seconds", "All the work of one tick, network included", 0);
  auto& histogram = out.families.back().metric.back().histogram;
  histogram.sample_sum = telemetry.tick_seconds;
  for (std::size_t i = 0; i < telemetry.ticks_within.size(); ++i) {
    histogram.sample_count += telemetry.ticks_within.at(i);
    histogram.bucket.push_back({histogram.sample_count, i < Telemetry::tick_bounds_s.size()
                                                            ? Telemetry::tick_bounds_s.at(i)
                                                            : std::numeric_limits<double>::infinity()});
  }
  out.counter("mastaba_tick_overruns_total", "Ticks that took longer than a tick lasts", telemetry.overruns);
  out.counter("mastaba_ticks_skipped_total", "Ticks given up after a stall", telemetry.skipped_ticks);
}

void expose_census(Exposition& out, const Census& census) {
  out.gauge("mastaba_players", "Connected players, without the server's own bots", census.players);
  out.gauge("mastaba_absent_players", "Players whose place is kept for their return", census.absent_players);
  out.gauge("mastaba_bots", "The server's own bots", census.bots);
  out.gauge("mastaba_spectators", "Connected spectators", census.spectators);
  out.gauge("mastaba_connections", "Connections, also those not yet admitted", census.connections);
  out.gauge("mastaba_rooms", "Open rooms", census.rooms);
  out.gauge("mastaba_places", "Places for players in all rooms", census.places);
  out.gauge("mastaba_admitting", "1 while new players are admitted", census.admits);
}

void expose_network(Exposition& out, const Telemetry& telemetry) {
  const ServerStats& stats = telemetry.stats;
  out.counter("mastaba_sent_bytes_total", "UDP payload sent", telemetry.traffic.sent_bytes);
  out.counter("mastaba_received_bytes_total", "UDP payload received", telemetry.traffic.received_bytes);
  out.counter("mastaba_dropped_packets_total", "Packets that were malformed or over a limit",
              telemetry.traffic.dropped_datagrams + stats.malformed_messages);
  out.counter("mastaba_snapshots_total", "Snapshots sent", stats.snapshots);
  out.counter("mastaba_deferred_entities_total", "Changes put off to a later snapshot",
              stats.deferred_entities);
  out.counter("mastaba_carried_players_total", "Changed players in view that snapshots held",
              stats.carried_players);
  out.counter("mastaba_deferred_players_total", "Changed players in view that snapshots left out",
              stats.deferred_players);
  out.gauge("mastaba_snapshot_rate_hertz", "Snapshots a second to each client: 30, or fewer under overload",
            telemetry.census.snapshot_hz);
  for (const auto& [reason, label] : refusal_labels) {
    out.add(MetricType::Counter, "mastaba_refusals_total", "Clients turned away, by reason",
            stats.refusals.at(static_cast<std::size_t>(reason)), {{"reason", label}});
  }
}

// The serializer escapes the names.
void expose_snapshot_costs(Exposition& out, const SnapshotCosts* costs) {
  std::vector<SnapshotCosts::Row> rows;
  if (costs != nullptr) rows = costs->rows();
  rows.push_back({"(other)", "(other)", costs != nullptr ? costs->other_bytes() : 0});
  for (const SnapshotCosts::Row& row : rows) {
    out.add(MetricType::Counter, "mastaba_snapshot_bytes_total",
            "Bytes of snapshots, estimated from a sample", row.bytes,
            {{"archetype", row.archetype}, {"component", row.component}});
  }
}

void expose_storage(Exposition& out, DataFolder& data_folder) {
  const ArchiveStats& archive = data_folder.archive().stats();
  out.counter("mastaba_recorded_bytes_total", "Bytes written to recordings", archive.written_bytes.load());
  out.counter("mastaba_recording_lost_ticks_total", "Ticks of rooms that went unrecorded",
              archive.lost_ticks.load());
  out.counter("mastaba_recording_errors_total", "Writes and syncs that failed", archive.disk_errors.load());
  out.gauge("mastaba_recording_lag_seconds", "How long the oldest unwritten data has waited",
            data_folder.archive().lag_seconds());
  out.counter("mastaba_recoveries_total", "Rooms whose match was brought back at the start",
              data_folder.recovered_rooms());
  out.gauge("mastaba_last_failure_timestamp_seconds",
            "When the rules last threw or crashed, also before this start; 0 for never",
            data_folder.last_failure_unix_s());
}

void expose_database(Exposition& out, const Database& database) {
  using enum Database::Lane;
  out.gauge("mastaba_database_healthy", "1 while the database takes every change and is on the disk",
            database.is_healthy());
  out.gauge("mastaba_database_bytes", "The database with its log", database.bytes());
  out.counter("mastaba_database_errors_total", "Transactions that failed", database.stats().errors.load());
  out.gauge("mastaba_database_waiting_writes", "Changes that wait for the database",
            database.stats().waiting_writes.load());
  out.counter("mastaba_database_lost_writes_total", "Changes that the database will never get",
              database.stats().lost_writes.load());
  out.gauge("mastaba_unstored_files", "Of the bans and the rooms' settings, how many wait for the disk",
            int{database.is_behind(Sanctions) || !database.is_durable()} +
                int{database.is_behind(Rooms) || !database.is_durable()});
}

void expose_matches(Exposition& out, MatchStore& matches) {
  out.counter("mastaba_results_total", "Results stored", matches.stats().results.load());
  out.counter("mastaba_lost_reports_total",
              "Results and changes of profiles that were dropped past the limit",
              matches.stats().lost_reports.load());
  const auto expose = [&](MetricType type, const char* name, const char* help, auto count) {
    for (const DeliveryQueue& queue : matches.deliveries())
      out.add(type, name, help, (queue.*count).load(), {{"receiver", queue.receiver()}});
    // An alert on a series that is absent cannot be told from one with a misspelt name.
    if (matches.deliveries().empty()) out.add(type, name, help, 0, {{"receiver", "webhook"}});
  };
  expose(MetricType::Gauge, "mastaba_webhook_backlog", "Results that have yet to be delivered",
         &DeliveryQueue::backlog);
  expose(MetricType::Counter, "mastaba_webhook_failures_total",
         "Deliveries that failed, and will be tried again", &DeliveryQueue::failures);
  expose(MetricType::Counter, "mastaba_webhook_dropped_total",
         "Results given up because the backlog was full", &DeliveryQueue::given_up);
}

// Outside a fleet they are all zero.
void expose_fleet(Exposition& out, const FleetStats* of_fleet, const MatchStore& matches) {
  const FleetStats none;
  const FleetStats& stats = of_fleet != nullptr ? *of_fleet : none;
  const auto seconds_since = [&](Time moment) {
    return of_fleet != nullptr ? std::chrono::duration<double>(monotonic_now() - moment).count() : 0;
  };
  out.gauge("mastaba_fleet_lease_age_seconds", "Since the lease was renewed; it runs out after 3",
            seconds_since(stats.lease_renewed_at));
  out.gauge("mastaba_fleet_journal_lag_seconds", "Since the rooms' play was last stored in the database",
            seconds_since(stats.journals_stored_at));
  out.counter("mastaba_fleet_journal_bytes_total", "Bytes of play stored there", stats.journal_bytes.load());
  for (const auto& [direction, count] :
       {std::pair{"in", stats.rooms_moved_in.load()}, {"out", stats.rooms_moved_out.load()}})
    out.add(MetricType::Counter, "mastaba_fleet_moves_total", "Rooms that have moved", count,
            {{"direction", direction}});
  out.counter("mastaba_fleet_failed_moves_total", "Moves that this server has cancelled",
              stats.failed_moves.load());
  out.counter("mastaba_fleet_takeovers_total", "Rooms taken from a server that was silent or gone",
              stats.takeovers.load());
  out.counter("mastaba_fleet_lost_rooms_total", "Rooms that another server has taken over",
              stats.lost_rooms.load());
  out.counter("mastaba_fleet_fenced_reports_total",
              "Results and gains left out, since the room was another server's",
              matches.stats().fenced_reports.load());
}

}  // namespace

std::string metrics_text(const Telemetry& telemetry, DataFolder& data_folder, Store& store,
                         const FleetStats* fleet) {
  Exposition out;
  expose_ticks(out, telemetry);
  expose_census(out, telemetry.census);
  out.counter("mastaba_failed_rooms_total", "Rooms closed because their rules threw",
              telemetry.stats.failed_rooms);
  expose_network(out, telemetry);
  expose_snapshot_costs(out, telemetry.stats.snapshot_costs.get());
  expose_storage(out, data_folder);
  expose_database(out, store.database());
  expose_matches(out, store.matches());
  expose_fleet(out, fleet, store.matches());
  const ProcessUse use = process_use();
  out.counter("process_cpu_seconds_total", "Processor time of all threads", use.cpu_seconds);
  out.gauge("process_resident_memory_bytes", "Resident memory", use.resident_bytes);
  out.gauge("process_start_time_seconds", "When the process started, in seconds since 1970",
            telemetry.started_unix_s);
  return prometheus::TextSerializer().Serialize(out.families);
}

}  // namespace mastaba
